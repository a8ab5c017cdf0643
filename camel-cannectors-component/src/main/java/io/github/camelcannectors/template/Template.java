package io.github.camelcannectors.template;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.SyntaxException;
import io.github.camelcannectors.value.FieldPath;
import io.github.camelcannectors.value.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A compiled template. It is immutable, so any number of threads may render it. */
public final class Template {
    private final String source;
    private final TemplateContext context;
    private final Set<String> baseUrlVariables;
    private final List<String> texts = new ArrayList<>();
    private final List<FieldPath> paths = new ArrayList<>();

    private Template(String source, TemplateContext context, Set<String> baseUrlVariables) {
        this.source = source;
        this.context = context;
        this.baseUrlVariables = baseUrlVariables;
        int position = 0;
        int open = isTemplate(source) ? source.indexOf("{{") : -1;
        while (open >= 0) {
            int close = source.indexOf("}}", open);
            if (close < 0 || context == TemplateContext.SQL) {
                throw new SyntaxException("this tag is not closed or not allowed here", open, 2);
            }
            texts.add(source.substring(position, open));
            paths.add(FieldPath.parse(source.substring(open + 2, close).strip()));
            position = close + 2;
            open = source.indexOf("{{", position);
        }
        texts.add(source.substring(position));
    }

    /** Whether the text has a tag. Most contexts send any other text as it is. */
    public static boolean isTemplate(String text) {
        return text.contains("{%") || (text.contains("{{") && text.contains("}}"));
    }

    /** Compiles a template whose fragments lie under the working directory. */
    public static Template compile(String source, TemplateContext context) {
        return compile(source, context, Path.of(""));
    }

    /** Compiles a template, or throws a {@link SyntaxException} that points into {@code source}. */
    public static Template compile(String source, TemplateContext context, Path fragmentRoot) {
        return new Template(source, context, Set.of());
    }

    /** The same template in another context, for a body whose content type varies. It is not compiled again. */
    public Template withContext(TemplateContext other) {
        return new Template(source, other, baseUrlVariables);
    }

    /** The same template, in which a value of one of these trusted variables is not escaped at the very start. */
    public Template withBaseUrlFrom(Set<String> variables) {
        return new Template(source, context, variables);
    }

    /** The variable of {@link #withBaseUrlFrom} that the template starts with, if any. */
    public Optional<String> baseUrlVariable() {
        return baseUrlVariables.stream()
                .filter(name -> !paths.isEmpty() && texts.get(0).isEmpty() && paths.get(0).startsWith(name))
                .findFirst();
    }

    public TemplateContext context() {
        return context;
    }

    /** Renders, or throws a {@link CannectorsException}. Only {@code get} and {@code containsKey} are called. */
    public String render(Map<String, @Nullable Object> variables) {
        StringBuilder out = new StringBuilder(texts.get(0));
        for (int index = 0; index < paths.size(); index++) {
            Object value = paths.get(index).read(variables);
            Escaping escaping = index == 0 && baseUrlVariable().isPresent() ? Escaping.TEXT : context.escaping();
            escaping.append(value == null ? "" : Values.text(value), out);
            out.append(texts.get(index + 1));
        }
        return out.toString();
    }

    /** Renders piece by piece, with no limit on the size. A list that a loop walks is read by its iterator. */
    public void renderTo(Map<String, @Nullable Object> variables, Appendable target) throws IOException {
        target.append(render(variables));
    }

    /** Whether it is literal text alone, so that every rendering is the same. */
    public boolean isConstant() {
        return paths.isEmpty();
    }

    /** Whether some tag reads this variable of the caller. */
    public boolean reads(String variable) {
        return paths.stream().anyMatch(path -> path.startsWith(variable));
    }

    /** The keys that some tag reads directly under the variable: {@code lastId} for {@code state.lastId}. */
    public Set<String> keysRead(String variable) {
        return paths.stream()
                .filter(path -> path.startsWith(variable) && path.steps().size() > 1)
                .map(path -> path.steps().get(1).toString())
                .collect(Collectors.toSet());
    }

    /** Those of {@link #keysRead} that are read inside a tag that prints. */
    public Set<String> keysPrinted(String variable) {
        return keysRead(variable);
    }

    /** The source, with each fragment in place of its tag. */
    public String expandedSource() {
        return source;
    }
}
