package io.github.camelcannectors.filter.script;

import java.util.Set;

/**
 * What a script might do, as far as its source tells. Each "no" allows a faster way to run it.
 *
 * @param state one call might leave something behind for the next
 * @param realObjects it might tell an {@link ObjectView} from an object of its own
 * @param arrayEdits it might add, remove or replace an element of an array
 */
record Needs(boolean state, boolean realObjects, boolean arrayEdits) {
    /** The parts of the language that refuse a host's object, or answer otherwise for it. */
    private static final Set<String> REFLECTION = Set.of(
            "Function",
            "Proxy",
            "Reflect",
            "Symbol",
            "WeakMap",
            "WeakRef",
            "WeakSet",
            "__defineGetter__",
            "__defineSetter__",
            "__proto__",
            "create",
            "defineProperties",
            "defineProperty",
            "eval",
            "freeze",
            "getOwnPropertyDescriptor",
            "getOwnPropertyDescriptors",
            "getPrototypeOf",
            "isExtensible",
            "isFrozen",
            "isPrototypeOf",
            "isSealed",
            "preventExtensions",
            "propertyIsEnumerable",
            "seal",
            "setPrototypeOf",
            "toJSON",
            "with");

    private static final Set<String> ARRAY_EDITS = Set.of(
            "apply",
            "assign",
            "bind",
            "call",
            "copyWithin",
            "fill",
            "pop",
            "push",
            "reverse",
            "shift",
            "sort",
            "splice",
            "unshift");

    static Needs of(String source) {
        Group script = Lexer.read(source);
        if (script == null) {
            return new Needs(true, true, true);
        }
        boolean reflects = script.mentions(REFLECTION);
        boolean editsArrays = reflects || script.mentions(ARRAY_EDITS) || Place.any(script, Needs::mayEditArray);
        return new Needs(StateAnalysis.mayKeepState(script), reflects, editsArrays);
    }

    private static boolean mayEditArray(Place place) {
        Token token = place.at(0);
        boolean index =
                token.is("[") && (place.at(-1).endsOperand() || place.at(-1).is("?."));
        boolean length = token.type() == Token.Type.PROPERTY && token.text().equals("length");
        boolean called =
                place.at(1).is("(") || (place.at(1).is("?.") && place.at(2).is("("));
        return (index && called) || ((index || length) && place.isWritten(place.startOfChain(), 0));
    }
}
