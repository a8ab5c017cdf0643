package io.github.camelcannectors.filter.script;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Where a script might put a value that it took from elsewhere, as far as its source tells. Any other key gets its value
 * from the same key of another object, as in {@code {...r}} or {@code {id: r.id}}.
 *
 * @param named every word and literal of the script
 * @param assigned those of them that might be the key of such a write
 * @param computed whether it might compute the key of such a write
 */
record KeyUse(Set<String> named, Set<String> assigned, boolean computed) {
    static final KeyUse UNKNOWN = new KeyUse(Set.of(), Set.of(), true);

    private static final Set<String> KEY_MAKERS =
            Set.of("Function", "Proxy", "Reflect", "defineProperties", "defineProperty", "eval");

    static KeyUse of(Group script, List<Place> places) {
        Set<String> named = new HashSet<>();
        Set<String> assigned = new HashSet<>();
        boolean computed = script.mentions(KEY_MAKERS);
        for (Place place : places) {
            Token token = place.at(0);
            named.add(token.text());
            if (token.is("[")) {
                computed |= isComputedTarget(place, script) && !copiesSameKey(place) && !storesEntry(place, places);
            } else if (token.type() != Token.Type.PROPERTY || place.isWritten(place.startOfChain(), 0)) {
                if (!copiesSameKey(place)) {
                    assigned.add(token.text());
                }
            }
            computed |= token.text().equals("fromEntries") && !filtersEntries(place.at(1));
        }
        return new KeyUse(named, assigned, computed);
    }

    /** An array is edited through any reference to it, so for its elements it is enough that the key is named. */
    boolean mayOverwrite(String key, boolean inArray) {
        return computed || (inArray ? named : assigned).contains(key);
    }

    /** A table that the top level declares, as in {@code counts[key] = 1}, is not the record. */
    private static boolean isComputedTarget(Place place, Group script) {
        Token before = place.at(-1);
        if (place.at(1).is(":") && (place.index() == 0 || before.is(","))) {
            return true;
        }
        boolean isTable = before.isName() && !place.seesLocal(before.text()) && declaresConstant(script, before);
        return before.endsOperand() && !isTable && place.isWritten(place.startOfChain(), 0);
    }

    private static boolean declaresConstant(Group script, Token name) {
        for (int index = 0; index < script.size(); index++) {
            if (script.at(index).is("const") && script.at(index + 1).is(name.text())) {
                return true;
            }
        }
        return false;
    }

    /** As {@code id: r.id}, {@code .id = r.order.id} or {@code [key] = r[key]}, from a local. */
    private static boolean copiesSameKey(Place key) {
        List<Token> value = valueOf(key);
        return value.size() > 1
                && key.seesLocal(value.get(0).text())
                && value.stream().skip(1).limit(value.size() - 2L).allMatch(KeyUse::isStep)
                && isSameKey(key.at(0), value.get(value.size() - 1));
    }

    private static boolean isStep(Token token) {
        return token.type() == Token.Type.PROPERTY || token.is(".") || token.is("?.");
    }

    private static boolean isSameKey(Token written, Token read) {
        return written.is("[")
                ? written.equals(read)
                : read.type() == Token.Type.PROPERTY && read.text().equals(written.text());
    }

    /** As {@code [key] = value} in {@code for (const [key, value] of Object.entries(r))}. */
    private static boolean storesEntry(Place key, List<Place> places) {
        List<Token> value = valueOf(key);
        Group index = key.at(0).group();
        if (value.size() != 1 || index == null || index.size() != 1) {
            return false;
        }
        return places.stream().anyMatch(place -> {
            Group pair = place.at(0).group();
            return pair != null
                    && place.at(1).is("of")
                    && place.at(4).text().equals("entries")
                    && pair.at(0).is(index.at(0).text())
                    && pair.at(2).is(value.get(0).text());
        });
    }

    /** What is assigned to the key at this place, if anything is. */
    private static List<Token> valueOf(Place key) {
        int start = key.index() + 2;
        boolean assigns = key.at(1).is(":") || key.at(1).is("=");
        return assigns ? key.group().tokens().subList(start, key.group().endOfExpression(start)) : List.of();
    }

    /** As {@code (Object.entries(r).filter(test))}. */
    private static boolean filtersEntries(Token call) {
        Group argument = call.group();
        return argument != null
                && argument.size() == 7
                && argument.at(2).text().equals("entries")
                && argument.at(5).text().equals("filter");
    }
}
