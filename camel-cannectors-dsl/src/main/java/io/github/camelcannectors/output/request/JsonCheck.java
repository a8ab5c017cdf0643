package io.github.camelcannectors.output.request;

import com.fasterxml.jackson.core.JsonToken;
import io.github.camelcannectors.template.Template;
import io.github.camelcannectors.template.TemplateContext;
import io.github.camelcannectors.value.JsonReader;
import io.github.camelcannectors.value.MalformedJsonException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warns when a template that should give JSON does not. One template fails alike for many records, so it warns once. */
final class JsonCheck {
    private static final Logger LOG = LoggerFactory.getLogger(JsonCheck.class);

    private final AtomicBoolean warned = new AtomicBoolean();

    void warnUnlessValid(Template template, Supplier<InputStream> rendered) {
        if (template.context() != TemplateContext.JSON_BODY || warned.get()) {
            return;
        }
        try {
            JsonReader reader = JsonReader.of(rendered.get());
            int depth = 0;
            do {
                JsonToken token = reader.first();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            } while (depth > 0);
            reader.finish();
        } catch (MalformedJsonException e) {
            if (!warned.getAndSet(true)) {
                // The parser's reason may quote the body, which may hold a credential.
                LOG.atWarn()
                        .addKeyValue("line", e.line())
                        .addKeyValue("column", e.column())
                        .log("the rendered body is not valid JSON; sending it as it is");
            }
        }
    }
}
