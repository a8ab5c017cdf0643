package io.github.camelcannectors.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;

/** Standard input that a signal can stop waiting for, which {@code System.in} cannot. */
final class InterruptibleInput extends FileInputStream {
    InterruptibleInput() {
        super(FileDescriptor.in);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        try {
            return getChannel().read(ByteBuffer.wrap(target, offset, length));
        } catch (ClosedByInterruptException e) {
            throw new IOException("the run was interrupted", e);
        }
    }
}
