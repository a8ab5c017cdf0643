package io.github.camelcannectors.output;

import io.github.camelcannectors.value.ByteBuilder;
import java.io.IOException;

/** Gathers records into blocks. A block holds whole records, so that runs which share a stream cannot tear each other's. */
final class BufferedTarget {
    private static final int BLOCK_BYTES = 1 << 16;

    private final FileTarget target;
    private final ByteBuilder block = new ByteBuilder();

    BufferedTarget(FileTarget target) {
        this.target = target;
    }

    void write(char ascii) {
        block.write(ascii);
    }

    void write(byte[] bytes) {
        block.write(bytes);
    }

    void endRecord() throws IOException {
        if (block.size() >= BLOCK_BYTES) {
            flush();
        }
    }

    void flush() throws IOException {
        target.write(block.asBuffer());
        block.reset();
    }

    void commit() throws IOException {
        flush();
        target.commit();
    }
}
