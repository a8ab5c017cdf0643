package io.github.camelcannectors.transport.sql;

/** A piece of SQL text. White space and comments are none. */
record SqlToken(Kind kind, String text, int start) {
    enum Kind {
        WORD,
        /** A string, or a name in quotes. */
        QUOTED,
        PLACEHOLDER,
        SYMBOL
    }

    /** More digits than this name no parameter, and might not fit an int. */
    private static final int MAX_DIGITS = 9;

    int end() {
        return start + text.length();
    }

    /** Whether it is this keyword or symbol. */
    boolean is(String spelling) {
        return text.equalsIgnoreCase(spelling);
    }

    /** The index of a placeholder's parameter: 0 for {@code $1}. */
    int parameter() {
        return text.length() > MAX_DIGITS ? Integer.MAX_VALUE : Integer.parseInt(text.substring(1)) - 1;
    }
}
