package io.github.camelcannectors.transport;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread that looks at all running requests and statements. It lives only while there are any. */
public final class Watchdog {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int IDLE_TICKS = 50;
    private static final Set<Watched> WATCHED = ConcurrentHashMap.newKeySet();
    private static final AtomicBoolean RUNNING = new AtomicBoolean();

    /** Something that must be ended from outside when its time is up. */
    public interface Watched {
        /** Called many times a second, with {@link System#nanoTime}. It must not block. */
        void check(long now);
    }

    private Watchdog() {}

    public static void watch(Watched watched) {
        WATCHED.add(watched);
        startIfAbsent();
    }

    public static void forget(Watched watched) {
        WATCHED.remove(watched);
    }

    private static void startIfAbsent() {
        if (!RUNNING.get() && RUNNING.compareAndSet(false, true)) {
            Thread thread = new Thread(Watchdog::patrol, "cannectors-watchdog");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void patrol() {
        try {
            for (int idle = 0; idle < IDLE_TICKS; idle = WATCHED.isEmpty() ? idle + 1 : 0) {
                LockSupport.parkNanos(TICK_NANOS);
                WATCHED.forEach(Watchdog::check);
            }
        } finally {
            RUNNING.set(false);
            if (!WATCHED.isEmpty()) {
                startIfAbsent();
            }
        }
    }

    private static void check(Watched watched) {
        try {
            watched.check(System.nanoTime());
        } catch (RuntimeException e) {
            LOG.debug("could not abort a call", e);
        }
    }
}
