package io.github.camelcannectors.filter.field;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.Limits;
import io.github.camelcannectors.value.Text;
import java.util.ArrayList;
import java.util.List;

/** Reads a reference: an optional {@code $}, then steps written {@code .name} or {@code ["name"]}. */
final class ReferenceParser {
    private static final List<String> ROOTS = List.of("Position", "Operation", "Metadata", "Key", "Payload");
    private static final List<String> PAYLOAD_SLOTS = List.of("Before", "After");

    private record Segment(String name, boolean dotted) {}

    private final String text;
    private int position;

    private ReferenceParser(String text) {
        this.text = text;
        this.position = text.startsWith("$") ? 1 : 0;
    }

    static Reference parse(String text) {
        return new ReferenceParser(text).reference();
    }

    private Reference reference() {
        if (!text.startsWith(".", position)) {
            throw invalid("it starts with a dot and one of " + String.join(", ", ROOTS));
        }
        List<Segment> segments = new ArrayList<>();
        while (position < text.length()) {
            segments.add(text.charAt(position) == '.' ? dotted() : bracketed());
        }
        if (segments.size() > Limits.DATA_DEPTH) {
            throw Limits.nestedTooDeeply();
        }
        List<String> keys = new ArrayList<>(segments.stream().map(Segment::name).toList());
        if (!isOneOf(ROOTS, segments.get(0))) {
            String path = text.substring(text.indexOf('.') + 1);
            throw invalid("its first step is one of " + String.join(", ", ROOTS) + "; write " + path
                    + " for a plain record, or .Payload.After." + path + " for a change record");
        }
        keys.set(0, Text.lower(keys.get(0)));
        if (keys.get(0).equals("payload") && keys.size() > 1) {
            if (!isOneOf(PAYLOAD_SLOTS, segments.get(1))) {
                throw invalid("Payload is followed by Before or After");
            }
            keys.set(1, Text.lower(keys.get(1)));
        }
        return new Reference(text, keys.stream().map(String::intern).toList(), part(keys.get(0), keys.size() - 1));
    }

    private boolean isOneOf(List<String> names, Segment segment) {
        boolean lowerCaseAllowed = segment.dotted() && !text.startsWith("$");
        return names.stream()
                .anyMatch(name -> name.equals(segment.name())
                        || (lowerCaseAllowed && Text.lower(name).equals(segment.name())));
    }

    private Field.Part part(String root, int below) {
        return switch (root) {
            case "key" -> below == 0 ? Field.Part.SLOT : Field.Part.IN_SLOT;
            case "payload" -> below == 0 ? Field.Part.PAYLOAD : below == 1 ? Field.Part.SLOT : Field.Part.IN_SLOT;
            case "metadata" -> {
                if (below > 1) {
                    throw invalid("Metadata has one level; a key with a dot is written as in .Metadata[\"a.b\"]");
                }
                yield below == 0 ? Field.Part.METADATA : Field.Part.METADATA_KEY;
            }
            default -> {
                if (below > 0) {
                    throw invalid("the " + root + " has no fields");
                }
                yield root.equals("position") ? Field.Part.POSITION : Field.Part.OPERATION;
            }
        };
    }

    private Segment dotted() {
        int start = ++position;
        while (position < text.length() && isNamePart(text.codePointAt(position))) {
            position = text.offsetByCodePoints(position, 1);
        }
        if (position == start || Character.isDigit(text.codePointAt(start))) {
            throw malformedStep();
        }
        return new Segment(text.substring(start, position), true);
    }

    private static boolean isNamePart(int character) {
        return character == '_' || Character.isLetterOrDigit(character);
    }

    private Segment bracketed() {
        if (!text.startsWith("[\"", position)) {
            throw text.charAt(position) == '['
                    ? invalid("brackets hold a key in double quotes; only a plain path reaches into an array")
                    : malformedStep();
        }
        StringBuilder name = new StringBuilder();
        position += 2;
        while (position < text.length() && text.charAt(position) != '"') {
            if (text.startsWith("\\\"", position) || text.startsWith("\\\\", position)) {
                position++;
            }
            name.append(text.charAt(position++));
        }
        if (!text.startsWith("\"]", position)) {
            throw invalid("a [\" is not closed by \"]; if the key has a comma, write the option as a list");
        }
        position += 2;
        return new Segment(name.toString(), false);
    }

    private CannectorsException malformedStep() {
        return invalid(
                "a name after a dot has letters, digits and _, and no digit first; write any other as in [\"first-name\"]");
    }

    private CannectorsException invalid(String reason) {
        return new CannectorsException(Text.quote(text) + " is not a valid reference: " + reason);
    }
}
