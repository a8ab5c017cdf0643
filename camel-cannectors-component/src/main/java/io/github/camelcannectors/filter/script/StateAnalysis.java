package io.github.camelcannectors.filter.script;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether one call of a script might leave something behind for the next.
 *
 * <p>The answer is no only if the top level declares nothing but {@link Global}s, and every name in the script is
 * either a local or one of those in a use that neither changes it nor hands it on. All that is not understood counts
 * as state. Out of sight is only a script that stores data on a built-in method which it reads from a value.
 */
final class StateAnalysis {
    /** These lead from any value to objects that all calls share. */
    private static final Set<String> ESCAPES = Set.of(
            "__lookupGetter__", "__lookupSetter__", "__proto__", "callee", "caller", "constructor",
            "getOwnPropertyDescriptor", "getOwnPropertyDescriptors", "getPrototypeOf", "prototype");

    private static final Set<String> ASSIGNMENTS = Set.of(
            "=", "+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", ">>>=", "&=", "|=", "^=", "&&=", "||=", "??=", "++",
            "--");
    private static final Set<String> WRITING_PREFIXES = Set.of("++", "--", "delete");
    private static final Set<String> LOOKUPS = Set.of("has", "hasOwnProperty", "includes", "indexOf", "join");
    private static final Set<String> MATCHES = Set.of("exec", "test");

    /** Methods that only use their first argument, be it a callback or a pattern. */
    private static final Set<String> USERS = Set.of(
            "every", "filter", "find", "findIndex", "flatMap", "forEach", "map", "match", "matchAll", "reduce",
            "replace", "replaceAll", "some", "sort", "split");

    /** A token with the brackets around it. */
    private record Place(Group group, Locals locals, int index, @Nullable Place outer) {
        Token at(int offset) {
            return group.at(index + offset);
        }

        boolean sees(String name) {
            return locals.covers(name, index) || (outer != null && outer.sees(name));
        }
    }

    private final Map<String, Global> globals;

    private StateAnalysis(Map<String, Global> globals) {
        this.globals = globals;
    }

    static boolean mayKeepState(Group script) {
        Map<String, Global> globals = Global.of(script);
        return globals == null || script.mentions(ESCAPES) || !new StateAnalysis(globals).isHarmless(script, null);
    }

    private boolean isHarmless(Group group, @Nullable Place outer) {
        Locals locals = new Locals(group, outer == null);
        for (int index = 0; index < group.size(); index++) {
            Place place = new Place(group, locals, index, outer);
            Group inside = place.at(0).group();
            if (inside != null ? !isHarmless(inside, place) : isGlobalUse(place) && !isHarmlessUse(place)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isGlobalUse(Place place) {
        Token word = place.at(0);
        Token before = place.at(-1);
        boolean isKey = place.at(1).is(":") && (place.index() == 0 || before.is(","));
        boolean isKeyword = (word.is("let") && (place.at(1).isName() || place.at(1).group() != null))
                || (word.is("of") && before.endsOperand() && isInLoopHead(place));
        boolean isDeclared =
                place.outer() == null && (before.isAny(Locals.DECLARATIONS) || before.is("function") || before.is(","));
        return word.isName() && !isKey && !isKeyword && !isDeclared && !place.sees(word.text());
    }

    private boolean isHarmlessUse(Place place) {
        Global global = globals.get(place.at(0).text());
        if (global == null) {
            return false;
        }
        return switch (global) {
            case PRIMITIVE -> !isWritten(place, 0);
            case FUNCTION -> place.at(1).is("(") || isOnlyUsed(place);
            case TABLE -> callsOneOf(LOOKUPS, place) || readsMember(place) || place.at(-1).is("in");
            case PATTERN -> callsOneOf(MATCHES, place) || isOnlyUsed(place);
            case GLOBAL_PATTERN -> isOnlyUsed(place);
            case BUILT_IN -> isHarmlessBuiltIn(place);
        };
    }

    private static boolean isHarmlessBuiltIn(Place place) {
        // RegExp's own properties show the last match.
        boolean member = place.at(1).is(".") && !place.at(0).is("RegExp");
        boolean constant = member && place.at(2).text().matches("[A-Z][A-Z0-9_]*") && readsMember(place);
        boolean tested = place.at(-1).is("instanceof") && !place.at(1).is(".") && !place.at(1).is("[") && !place.at(1).is("?.");
        return place.at(1).is("(") || (member && place.at(3).is("(")) || constant || tested || isOnlyUsed(place);
    }

    private static boolean callsOneOf(Set<String> methods, Place place) {
        return place.at(1).is(".") && methods.contains(place.at(2).text()) && place.at(3).is("(");
    }

    private static boolean readsMember(Place place) {
        int last = place.at(1).is(".") ? 2 : 1;
        Token after = place.at(last + 1);
        boolean called = after.is("(") || after.is("`") || (after.is("?.") && place.at(last + 2).is("("));
        return (last == 2 || place.at(1).is("[")) && !called && !isWritten(place, last);
    }

    private static boolean isOnlyUsed(Place place) {
        Place call = place.outer();
        return place.index() == 0
                && (place.group().size() == 1 || place.at(1).is(","))
                && call != null
                && call.at(0).is("(")
                && call.at(-1).type() == Token.Type.PROPERTY
                && USERS.contains(call.at(-1).text());
    }

    /** Whether the operand that ends {@code last} tokens on is a target, or may be part of a pattern that is. */
    private static boolean isWritten(Place place, int last) {
        Token after = place.at(last + 1);
        boolean loopTarget = place.index() == 0 && isInLoopHead(place) && (after.is("of") || after.is("in"));
        if (loopTarget || after.isAny(ASSIGNMENTS) || place.at(-1).isAny(WRITING_PREFIXES)) {
            return true;
        }
        Place outer = place.outer();
        if (outer == null) {
            return false;
        }
        Token before = outer.at(-1);
        boolean isIndex = outer.at(0).is("[") && (before.type() == Token.Type.PROPERTY || (before.isName() && !before.is("of")));
        // In brackets of its own, a method keeps its object when it is called.
        boolean called = last > 0 && outer.at(0).is("(") && (outer.at(1).is("(") || outer.at(1).is("`"));
        return called || (!isIndex && isWritten(outer, 0));
    }

    private static boolean isInLoopHead(Place place) {
        Place outer = place.outer();
        return outer != null && outer.at(-1).is("for");
    }
}
