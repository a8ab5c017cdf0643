package io.github.camelcannectors.filter.field;

import io.github.camelcannectors.config.Shape;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.Text;
import java.util.List;
import java.util.function.Function;

/** The forms of option that the filters of this package share. */
final class FieldOptions {
    private FieldOptions() {}

    static String trimmed(String written) {
        String text = Text.trim(written);
        if (text.isEmpty()) {
            throw new CannectorsException("a value or entry must not be empty");
        }
        return text;
    }

    /** One string, which is split at every comma, or a list of strings, which are not. */
    static <T> Shape<List<T>> entries(Function<String, T> parser) {
        return Shapes.text()
                .<List<T>>map(text -> Text.split(text, ",").stream().map(parser).toList())
                .or(Shapes.<T>listOf(Shapes.text().map(parser)).nonEmpty());
    }

    /** A plain path, or a reference to data that starts with exactly {@code .Key} or {@code .Payload}. */
    static Shape<Field> dataField(boolean wholeSlotAllowed) {
        return Shapes.text().map(written -> {
            Field field = Field.parse(written).outsideErrors();
            if (field instanceof Reference reference) {
                if (!reference.text().startsWith(".Key") && !reference.text().startsWith(".Payload")) {
                    throw new CannectorsException("in this filter a reference starts with exactly .Key or .Payload");
                }
                if (field.part() != Field.Part.IN_SLOT && !(wholeSlotAllowed && field.part() == Field.Part.SLOT)) {
                    String wanted = wholeSlotAllowed ? "one of these, or a field in it" : "a field in one of these";
                    throw new CannectorsException(
                            field + " cannot be used here; name " + wanted + ": .Key, .Payload.Before, .Payload.After");
                }
            }
            return field;
        });
    }
}
