package io.github.camelcannectors.transport.http;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The content of a request. It has a known length, and can be written any number of times. */
public interface Body {
    long length();

    /** An {@link IOException} counts as the network's, so a failure of the source must be a {@code CannectorsException}. */
    void writeTo(OutputStream out) throws IOException;

    /** Whether it holds a credential, and so must not follow a redirect to another host. */
    default boolean isConfidential() {
        return false;
    }

    static Body of(byte[] bytes) {
        return new Bytes(bytes, false);
    }

    /** A body in memory. */
    final class Bytes implements Body {
        private final byte[] bytes;
        private final boolean confidential;

        public Bytes(byte[] bytes, boolean confidential) {
            this.bytes = bytes;
            this.confidential = confidential;
        }

        @Override
        public long length() {
            return bytes.length;
        }

        @Override
        public void writeTo(OutputStream out) throws IOException {
            out.write(bytes);
        }

        @Override
        public boolean isConfidential() {
            return confidential;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Bytes body && Arrays.equals(bytes, body.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }
    }
}
