package io.github.camelcannectors.transport.soap;

import java.io.IOException;
import java.io.PushbackReader;

/** Passes what stands before the root of a response: text, declarations, comments and a DOCTYPE, in any order. */
final class Prolog {
    /** How many characters the reader must be able to take back. */
    static final int LOOKAHEAD = 4;

    private final PushbackReader text;

    private Prolog(PushbackReader text) {
        this.text = text;
    }

    /** Leaves the reader before the root. False when there is nothing but white space. */
    static boolean skip(PushbackReader text) throws IOException {
        Prolog prolog = new Prolog(text);
        boolean blank = true;
        for (int next = text.read(); next >= 0; next = text.read()) {
            if (next == '<' && !prolog.skipMarkup()) {
                text.unread(next);
                return true;
            }
            blank = blank && Character.isWhitespace(next);
        }
        if (!blank) {
            throw XmlDocument.malformed("it is not XML");
        }
        return false;
    }

    private boolean skipMarkup() throws IOException {
        if (take("?")) {
            skipPast("?>");
        } else if (take("!--")) {
            skipPast("-->");
        } else if (take("!")) {
            skipDeclaration();
        } else {
            return false;
        }
        return true;
    }

    /** A DOCTYPE is left where its own declarations start, and each of those is then passed by itself. */
    private void skipDeclaration() throws IOException {
        for (int next = text.read(); next >= 0 && next != '>' && next != '['; next = text.read()) {
            if (next == '"' || next == '\'') {
                skipPast(Character.toString(next));
            }
        }
    }

    private void skipPast(String end) throws IOException {
        boolean more = true;
        while (more && !take(end)) {
            more = text.read() >= 0;
        }
    }

    /** Reads the characters if they come next, and else nothing. */
    private boolean take(String expected) throws IOException {
        for (int matched = 0; matched < expected.length(); matched++) {
            int next = text.read();
            if (next != expected.charAt(matched)) {
                if (next >= 0) {
                    text.unread(next);
                }
                text.unread(expected.toCharArray(), 0, matched);
                return false;
            }
        }
        return true;
    }
}
