package io.github.camelcannectors.filter.script;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/**
 * Stops the calls of one context that take too long, or whose thread is interrupted.
 *
 * <p>One thread serves all contexts, for as long as there are any. A call only counts itself, and never reads the clock.
 */
final class Watchdog implements AutoCloseable {
    enum Verdict {
        IN_TIME,
        TIMED_OUT,
        INTERRUPTED
    }

    private static final Duration ROUND = Duration.ofMillis(100);
    private static final Duration GRACE = Duration.ofSeconds(1);
    private static final long IDLE = 0;
    private static final long STOPPING = -1;

    private static final Set<Watchdog> ALL = new HashSet<>();
    private static boolean patrolling;

    private final Context context;
    private final Duration limit;
    private final AtomicLong running = new AtomicLong(IDLE);
    private long calls;
    private @Nullable Thread caller;

    private long lastSeen = IDLE;
    private long firstSeenAt;
    private Verdict verdict = Verdict.IN_TIME;
    private volatile boolean contextLost;

    private Watchdog(Context context, Duration limit) {
        this.context = context;
        this.limit = limit;
    }

    static Watchdog over(Context context, Duration limit) {
        Watchdog watchdog = new Watchdog(context, limit);
        synchronized (ALL) {
            ALL.add(watchdog);
            if (!patrolling) {
                Thread thread = new Thread(Watchdog::patrol, "cannectors-script-watchdog");
                thread.setDaemon(true);
                thread.start();
                patrolling = true;
            }
        }
        return watchdog;
    }

    void begin() {
        caller = Thread.currentThread();
        running.setRelease(++calls);
    }

    /** The caller must have left the context, for which a stop waits. */
    Verdict end() {
        if (running.compareAndSet(calls, IDLE)) {
            return Verdict.IN_TIME;
        }
        synchronized (this) {
            running.set(IDLE);
            // Graal interrupts the thread to stop a call, and may or may not clear the mark.
            Thread.interrupted();
            return verdict;
        }
    }

    /** Whether a call would not stop, so that its context had to be closed. */
    boolean isContextLost() {
        return contextLost;
    }

    private static void patrol() {
        while (true) {
            LockSupport.parkNanos(ROUND.toNanos());
            try {
                List<Watchdog> watched;
                synchronized (ALL) {
                    if (ALL.isEmpty()) {
                        patrolling = false;
                        return;
                    }
                    watched = List.copyOf(ALL);
                }
                watched.forEach(Watchdog::check);
            } catch (OutOfMemoryError ignored) {
                // A script has filled the heap and is about to fail for it. The others still need watching.
            }
        }
    }

    private synchronized void check() {
        long call = running.get();
        if (call != lastSeen) {
            lastSeen = call;
            firstSeenAt = System.nanoTime();
        }
        boolean interrupted = caller != null && caller.isInterrupted();
        boolean late = System.nanoTime() - firstSeenAt > limit.toNanos();
        if (call > IDLE && (interrupted || late) && running.compareAndSet(call, STOPPING)) {
            verdict = interrupted ? Verdict.INTERRUPTED : Verdict.TIMED_OUT;
            stop();
        }
    }

    /** An interrupt keeps the globals and the script's edits, but a {@code finally} block can outlast it. */
    private void stop() {
        try {
            context.interrupt(GRACE);
        } catch (TimeoutException e) {
            contextLost = true;
            context.close(true);
        }
    }

    @Override
    public void close() {
        synchronized (ALL) {
            ALL.remove(this);
        }
    }
}
