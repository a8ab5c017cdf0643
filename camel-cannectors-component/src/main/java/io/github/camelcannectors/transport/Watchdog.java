package io.github.camelcannectors.transport;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread that looks at all running requests, statements and scripts. It lives only while there are any. */
public final class Watchdog {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int IDLE_TICKS = 50;
    private static final Set<Watched> WATCHED = ConcurrentHashMap.newKeySet();
    private static final AtomicBoolean RUNNING = new AtomicBoolean();

    /** Something that must be ended from outside when its time is up. */
    public interface Watched {
        /** Called many times a second, with {@link System#nanoTime}. What may block goes to {@link #spawn}. */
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

    /** Ends a call on a thread of its own. */
    public static Thread spawn(Runnable ending) {
        return start("cannectors-cancel", () -> survive(ending));
    }

    private static void startIfAbsent() {
        if (!RUNNING.get() && RUNNING.compareAndSet(false, true)) {
            start("cannectors-watchdog", Watchdog::patrol);
        }
    }

    private static Thread start(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private static void patrol() {
        Runnable round = () -> WATCHED.forEach(watched -> survive(() -> watched.check(System.nanoTime())));
        try {
            for (int idle = 0; idle < IDLE_TICKS; idle = WATCHED.isEmpty() ? idle + 1 : 0) {
                LockSupport.parkNanos(TICK_NANOS);
                survive(round);
            }
        } finally {
            RUNNING.set(false);
            if (!WATCHED.isEmpty()) {
                startIfAbsent();
            }
        }
    }

    private static void survive(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            LOG.debug("could not abort a call", e);
        } catch (OutOfMemoryError ignored) {
            // A script has filled the heap and is about to fail for it. The others still need watching.
        }
    }
}
