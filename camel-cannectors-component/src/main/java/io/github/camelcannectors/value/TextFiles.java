package io.github.camelcannectors.value;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Decodes the files that people save. */
public final class TextFiles {
    /** Stands for bytes that are not valid in the encoding, so that the caller can name their line. No text holds it. */
    public static final char INVALID = '\uFFFF';

    private static final int MARK_BYTES = 3;
    private static final List<Charset> MARKED =
            List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE);

    private TextFiles() {}

    /** The text after the byte order mark, in the encoding that the mark declares; with no mark, in {@code unmarked}. */
    public static Reader reader(InputStream source, Charset unmarked) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(source, MARK_BYTES);
        byte[] start = bytes.readNBytes(MARK_BYTES);
        bytes.unread(start);
        Charset encoding = unmarked;
        for (Charset candidate : MARKED) {
            byte[] mark = "\uFEFF".getBytes(candidate);
            if (Arrays.equals(mark, Arrays.copyOf(start, mark.length))) {
                bytes.skipNBytes(mark.length);
                encoding = candidate;
            }
        }
        return new InputStreamReader(
                bytes,
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(INVALID)));
    }
}
