package io.github.camelcannectors.filter.script;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Room in which to close a context whose globals have filled the heap. Left open, it would keep the heap full for good. */
final class HeapReserve {
    /** At least one of G1's regions, which are a 2048th of the heap and from 1 to 32 MB. Less would free none. */
    private static final int BYTES =
            (int) Math.min(Math.max(Runtime.getRuntime().maxMemory() / 1024, 2 << 20), 32 << 20);

    private static final AtomicReference<byte @Nullable []> RESERVE = new AtomicReference<>();

    private HeapReserve() {}

    static void hold() {
        if (RESERVE.get() == null) {
            RESERVE.set(new byte[BYTES]);
        }
    }

    static void release() {
        RESERVE.set(null);
    }
}
