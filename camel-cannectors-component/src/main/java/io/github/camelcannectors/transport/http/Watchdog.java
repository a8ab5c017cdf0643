package io.github.camelcannectors.transport.http;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread that looks at all running attempts. It lives only while there are requests. */
final class Watchdog {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int IDLE_TICKS = 50;
    private static final Set<Attempt> ATTEMPTS = ConcurrentHashMap.newKeySet();
    private static final AtomicBoolean RUNNING = new AtomicBoolean();

    private Watchdog() {}

    static void watch(Attempt attempt) {
        ATTEMPTS.add(attempt);
        startIfAbsent();
    }

    static void forget(Attempt attempt) {
        ATTEMPTS.remove(attempt);
    }

    private static void startIfAbsent() {
        if (!RUNNING.get() && RUNNING.compareAndSet(false, true)) {
            Thread thread = new Thread(Watchdog::patrol, "cannectors-http-watchdog");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void patrol() {
        try {
            for (int idle = 0; idle < IDLE_TICKS; idle = ATTEMPTS.isEmpty() ? idle + 1 : 0) {
                LockSupport.parkNanos(TICK_NANOS);
                ATTEMPTS.forEach(Watchdog::check);
            }
        } finally {
            RUNNING.set(false);
            if (!ATTEMPTS.isEmpty()) {
                startIfAbsent();
            }
        }
    }

    private static void check(Attempt attempt) {
        try {
            attempt.abortIfDue(System.nanoTime());
        } catch (RuntimeException e) {
            LOG.debug("could not abort a request", e);
        }
    }
}
