package io.github.camelcannectors.transport.soap;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.template.Template;
import io.github.camelcannectors.transport.http.Body;
import io.github.camelcannectors.transport.http.Headers;
import io.github.camelcannectors.transport.http.Request;
import io.github.camelcannectors.transport.http.RequestTemplate;
import io.github.camelcannectors.transport.http.Role;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A module's endpoint, headers, body and attachments, ready to be rendered on any thread. */
public final class SoapTemplate {
    private static final Headers DEFAULTS =
            Headers.DEFAULTS.with(Headers.ACCEPT, "text/xml, application/soap+xml, multipart/related");

    private final RequestTemplate head;
    private final SoapVersion version;
    private final List<Template> headers;
    private final Template body;
    private final Mtom mtom;

    /** @param options of a shape that has {@link SoapOptions#keys} */
    public SoapTemplate(Options options, Role role) {
        this.head = RequestTemplate.post(options, role, DEFAULTS, options.get(SoapOptions.HTTP_HEADERS));
        this.version = options.get(SoapOptions.VERSION);
        this.headers = options.get(SoapOptions.HEADERS);
        this.body = options.get(SoapOptions.BODY);
        this.mtom = options.get(Mtom.OPTION);
    }

    public List<Template> templates() {
        List<Template> all = new ArrayList<>(head.templates());
        all.addAll(headers);
        all.add(body);
        mtom.sources().forEach(source -> all.add(source.contentId()));
        return all;
    }

    /** The URL and the HTTP headers. {@code keys} are read in the record. */
    public Request renderHead(Map<String, @Nullable Object> variables, Map<String, @Nullable Object> record) {
        return head.renderHead(variables, record);
    }

    /** @param record where {@code keys} and {@code sourceField} are read */
    public SoapMessage render(Map<String, @Nullable Object> variables, Map<String, @Nullable Object> record) {
        Request request = renderHead(variables, record);
        String xml = body.render(variables);
        if (xml.isBlank()) {
            throw blankBody();
        }
        Body content = Body.of(XmlFragment.rewrite("body", xml, version).getBytes(UTF_8));
        return new SoapMessage(request, header(variables), content, mtom.attachments(variables, record));
    }

    /** As {@link #render(Map, Map)}, in constant memory. The caller releases the scratch space after sending. */
    public SoapMessage render(
            Map<String, @Nullable Object> variables, Map<String, @Nullable Object> record, Supplier<Scratch> space) {
        Request request = renderHead(variables, record);
        Scratch rendered = space.get();
        Scratch rewritten = space.get();
        try {
            try (Writer out = writer(rendered)) {
                body.renderTo(variables, out);
            }
            try (Writer out = writer(rewritten)) {
                if (XmlFragment.rewrite("body", new InputStreamReader(rendered.input(), UTF_8), version, out).isBlank()) {
                    throw blankBody();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new SoapMessage(request, header(variables), rewritten, mtom.attachments(variables, record));
    }

    private static Writer writer(Scratch scratch) {
        return new BufferedWriter(new OutputStreamWriter(scratch.output(), UTF_8));
    }

    private static CannectorsException blankBody() {
        return new CannectorsException("the SOAP body is blank once rendered");
    }

    private String header(Map<String, @Nullable Object> variables) {
        StringBuilder xml = new StringBuilder(0);
        for (int index = 0; index < headers.size(); index++) {
            String fragment = headers.get(index).render(variables);
            if (!fragment.isBlank()) {
                xml.append(XmlFragment.rewrite("headers[" + index + "]", fragment, version));
            }
        }
        return xml.toString();
    }
}
