package io.github.camelcannectors.transport.soap;

import io.github.camelcannectors.transport.http.Body;
import java.io.IOException;
import java.io.OutputStream;

/** All of a message but the content of its {@code Body}, which is thus never copied, however large it is. */
final class Frame {
    private final String contentType;
    private final byte[] bytes;
    private final int bodyOffset;

    Frame(String contentType, byte[] bytes, int bodyOffset) {
        this.contentType = contentType;
        this.bytes = bytes;
        this.bodyOffset = bodyOffset;
    }

    String contentType() {
        return contentType;
    }

    Body around(Body content, boolean confidential) {
        return new Body() {
            @Override
            public long length() {
                return bytes.length + content.length();
            }

            @Override
            public void writeTo(OutputStream out) throws IOException {
                out.write(bytes, 0, bodyOffset);
                content.writeTo(out);
                out.write(bytes, bodyOffset, bytes.length - bodyOffset);
            }

            @Override
            public boolean isConfidential() {
                return confidential;
            }
        };
    }
}
