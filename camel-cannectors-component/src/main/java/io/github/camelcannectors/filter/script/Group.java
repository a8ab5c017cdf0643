package io.github.camelcannectors.filter.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The tokens between two brackets, or of a whole script. */
record Group(List<Token> tokens) {
    private static final Set<String> STATEMENT_SIGNS = Set.of("++", "--", "!", "~", "{");

    int size() {
        return tokens.size();
    }

    Token at(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.NONE;
    }

    /** Whether one of the names occurs at any depth, as a word, a property or a string. */
    boolean mentions(Set<String> names) {
        return tokens.stream()
                .anyMatch(token -> token.group() == null
                        ? names.contains(token.text())
                        : token.group().mentions(names));
    }

    /** The parts between commas. */
    List<Group> split() {
        List<Group> parts = new ArrayList<>();
        int start = 0;
        for (int index = 0; index <= size(); index++) {
            if (index == size() || at(index).is(",")) {
                parts.add(new Group(tokens.subList(start, index)));
                start = index + 1;
            }
        }
        return parts;
    }

    /** The index after the expression that starts at {@code start}. In doubt it is too early, never too late. */
    int endOfExpression(int start) {
        int openConditionals = 0;
        int index = start;
        for (; index < size() && !at(index).is(",") && !at(index).is(";"); index++) {
            openConditionals += at(index).is("?") ? 1 : at(index).is(":") ? -1 : 0;
            if (openConditionals < 0 || (index > start && startsStatement(index))) {
                break;
            }
        }
        return index;
    }

    /** Whether a statement can start here although no semicolon has ended the last. */
    private boolean startsStatement(int index) {
        Token token = at(index);
        Token before = at(index - 1);
        boolean afterArrowBody = before.is("{") && at(index - 2).is("=>");
        boolean continues = (token.type() == Token.Type.SIGN || token.group() != null) && !token.isAny(STATEMENT_SIGNS);
        return afterArrowBody || (token.startsLine() && before.endsOperand() && !continues);
    }
}
