package io.github.camelcannectors.input.polling;

import io.github.camelcannectors.chain.Spool;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * Holds one response at a time: its start in memory, the rest in a spool.
 *
 * <p>A page is taken whole before it is parsed. So one that breaks off and is asked for again has given no record yet,
 * and slow filters keep no server waiting in the middle of an answer.
 */
final class PageBuffer implements AutoCloseable {
    private static final int BLOCK_BYTES = 1 << 16;
    private static final int MEMORY_BYTES = 1 << 22;

    private byte[] start = new byte[BLOCK_BYTES];
    private int length;
    private @Nullable Spool rest;

    /** Replaces the content. */
    void fill(InputStream body) throws IOException {
        close();
        length = body.readNBytes(start, 0, start.length);
        while (length == start.length && length < MEMORY_BYTES) {
            start = Arrays.copyOf(start, 2 * length);
            length += body.readNBytes(start, length, length);
        }
        if (length == MEMORY_BYTES) {
            Spool spool = new Spool();
            rest = spool;
            for (byte[] block = body.readNBytes(BLOCK_BYTES); block.length > 0; block = body.readNBytes(BLOCK_BYTES)) {
                spool.add(block, 0);
            }
        }
    }

    InputStream open() {
        InputStream first = new ByteArrayInputStream(start, 0, length);
        return rest == null
                ? first
                : new SequenceInputStream(first, new SequenceInputStream(new Blocks(rest.cursor())));
    }

    @Override
    public void close() {
        if (rest != null) {
            rest.close();
            rest = null;
        }
    }

    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
    private static final class Blocks implements Enumeration<InputStream> {
        private final Spool.Cursor cursor;
        private boolean more;

        Blocks(Spool.Cursor cursor) {
            this.cursor = cursor;
            this.more = cursor.next();
        }

        @Override
        public boolean hasMoreElements() {
            return more;
        }

        @Override
        public InputStream nextElement() {
            InputStream block = new ByteArrayInputStream(cursor.bytes());
            more = cursor.next();
            return block;
        }
    }
}
