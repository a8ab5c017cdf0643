package io.github.camelcannectors.cli.terminal;

import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps a line with a run's count of records on the screen, once the run has lasted a second. */
public final class Progress implements AutoCloseable {
    private static final long DELAY_MILLIS = 1000;
    private static final long PERIOD_MILLIS = 250;

    private final Terminal terminal;
    private final long start = System.nanoTime();
    private @Nullable Timer timer;

    public Progress(Terminal terminal, boolean wanted, LongSupplier recordsRead) {
        this.terminal = terminal;
        if (wanted && terminal.hasRoomForProgress()) {
            TimerTask update = new TimerTask() {
                @Override
                public void run() {
                    show(recordsRead.getAsLong());
                }
            };
            timer = new Timer("cannectors-progress", true);
            timer.schedule(update, DELAY_MILLIS, PERIOD_MILLIS);
        }
    }

    private synchronized void show(long records) {
        if (timer != null) {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
            terminal.showProgress(String.format(Locale.ROOT, "  %,d records read, %d s", records, seconds));
        }
    }

    @Override
    public synchronized void close() {
        if (timer != null) {
            timer.cancel();
            timer = null;
            terminal.clearProgress();
        }
    }
}
