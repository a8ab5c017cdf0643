package io.github.camelcannectors.transport.soap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** A multipart body, one part at a time. The stream ends where the present part does; at first that is the preamble. */
final class PartStream extends InputStream {
    private static final int BUFFER_BYTES = 8192;
    private static final byte[] DASHES = {'-', '-'};

    private final InputStream body;
    private final byte[] delimiter;
    private final byte[] buffer;
    private int position;
    private int limit;

    /** Where lines end in a bare line feed, a carriage return before the delimiter is content. */
    private boolean crlf = true;

    PartStream(InputStream body, String boundary) {
        this.body = body;
        delimiter = ("\n--" + boundary).getBytes(UTF_8);
        buffer = new byte[BUFFER_BYTES + delimiter.length];
        // The first delimiter needs no line break before it.
        buffer[limit++] = '\n';
    }

    /** Moves to the headers of the next part, if there is one. */
    boolean nextPart() throws IOException {
        transferTo(OutputStream.nullOutputStream());
        position += carriageReturn() + delimiter.length;
        if (holds(position, DASHES)) {
            return false;
        }
        crlf = readLine().endsWith("\r");
        return true;
    }

    /** The text up to the next line feed, or to the end of the part. */
    String readLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = read(); next >= 0 && next != '\n'; next = read()) {
            line.write(next);
        }
        return line.toString(UTF_8);
    }

    @Override
    public int read() throws IOException {
        return isAtDelimiter() ? -1 : buffer[position++] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (isAtDelimiter()) {
            return -1;
        }
        int count = 1;
        int most = Math.min(length, limit - position);
        while (count < most && buffer[position + count] != '\r' && buffer[position + count] != '\n') {
            count++;
        }
        System.arraycopy(buffer, position, target, offset, count);
        position += count;
        return count;
    }

    private boolean isAtDelimiter() throws IOException {
        if (limit - position <= delimiter.length + DASHES.length) {
            refill();
        }
        int start = position + carriageReturn();
        int end = start + delimiter.length;
        return holds(start, delimiter)
                && (holds(end, DASHES) || (end < limit && XmlReaders.isSpace((char) buffer[end])));
    }

    private void refill() throws IOException {
        limit -= position;
        System.arraycopy(buffer, position, buffer, 0, limit);
        position = 0;
        limit += body.readNBytes(buffer, limit, buffer.length - limit);
        if (limit == 0) {
            throw XmlDocument.malformed("its multipart body ends before the closing boundary");
        }
    }

    private int carriageReturn() {
        return crlf && buffer[position] == '\r' ? 1 : 0;
    }

    private boolean holds(int start, byte[] bytes) {
        int end = start + bytes.length;
        return end <= limit && Arrays.equals(buffer, start, end, bytes, 0, bytes.length);
    }
}
