package io.github.camelcannectors.cli.testing;

import io.github.camelcannectors.config.Node;
import io.github.camelcannectors.jsonlogic.JsonLogic;
import io.github.camelcannectors.jsonlogic.JsonLogicException;
import io.github.camelcannectors.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A list of JSON Logic cases in the format of the community's suites. The strings in it are headings. */
final class RuleSuite {
    private RuleSuite() {}

    static boolean isSuite(Node root) {
        return root instanceof Node.Sequence list
                && list.items().stream()
                        .anyMatch(item -> item instanceof Node.Mapping entry && entry.get("rule") != null);
    }

    static List<TestCase> cases(Node.Sequence suite) {
        List<TestCase> cases = new ArrayList<>();
        for (Node item : suite.items()) {
            Object written = item.toValue();
            if (!(written instanceof String)) {
                Map<String, @Nullable Object> entry = Objects.requireNonNullElse(Values.asObject(written), Map.of());
                String name = entry.get("description") instanceof String text ? text : Diff.show(entry.get("rule"));
                cases.add(new TestCase(name, item.span(), bench -> check(entry)));
            }
        }
        return cases;
    }

    private static List<String> check(Map<String, @Nullable Object> entry) {
        Object errorType = entry.get("error") instanceof Map<?, ?> error ? error.get("type") : null;
        if (!entry.containsKey("rule") || entry.containsKey("result") == (errorType != null)) {
            return List.of("a case needs \"rule\", and either \"result\" or \"error\" with a \"type\"");
        }
        try {
            Object result = JsonLogic.standard().compile(entry.get("rule")).apply(entry.get("data"));
            return errorType == null
                    ? Diff.between("result", entry.get("result"), result)
                    : List.of(
                            "expected the error " + Diff.show(errorType) + ", but there was none",
                            "  + " + Diff.show(result));
        } catch (JsonLogicException e) {
            if (errorType != null && Diff.between("", errorType, e.type()).isEmpty()) {
                return List.of();
            }
            String expected = errorType == null ? "no error" : "the error " + Diff.show(errorType);
            return List.of("expected " + expected + ", but got " + Diff.show(e.type()) + ":", "  " + e.getMessage());
        }
    }
}
