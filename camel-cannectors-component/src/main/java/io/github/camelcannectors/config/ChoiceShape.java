package io.github.camelcannectors.config;

import io.github.camelcannectors.error.Suggestions;
import io.github.camelcannectors.value.Text;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One of a few words. */
public final class ChoiceShape<T> extends Shape<T> {
    private final Map<String, T> choices;
    private final boolean anyCase;

    ChoiceShape(Map<String, T> choices, boolean anyCase) {
        this.choices = choices;
        this.anyCase = anyCase;
    }

    /** Accepts the words, which must be declared in lower case, in any letter case. */
    public ChoiceShape<T> inAnyCase() {
        return new ChoiceShape<>(choices, true);
    }

    private String word(Node node) {
        return anyCase ? TextShape.text(node).toLowerCase(Locale.ROOT) : TextShape.text(node);
    }

    @Override
    String expectation() {
        return "one of " + String.join(", ", choices.keySet());
    }

    @Override
    boolean fits(Node node) {
        return Shapes.text().fits(node);
    }

    @Override
    void checkContent(Node node, Reading reading) {
        if (!choices.containsKey(word(node))) {
            String message = "expected " + expectation() + ", but found " + Text.quote(TextShape.text(node));
            reading.reject(node, message, Suggestions.didYouMean(word(node), choices.keySet()));
        }
    }

    @Override
    T build(Node node, Reading reading) {
        return Objects.requireNonNull(choices.get(word(node)));
    }

    @Override
    @Nullable Object spell(T value) {
        return choices.keySet().stream().filter(word -> Objects.equals(choices.get(word), value)).findFirst().orElse(null);
    }

    @Override
    public Map<String, @Nullable Object> schema() {
        Map<String, @Nullable Object> schema = schemaOf("type", "string");
        schema.put("enum", List.copyOf(choices.keySet()));
        return schema;
    }
}
