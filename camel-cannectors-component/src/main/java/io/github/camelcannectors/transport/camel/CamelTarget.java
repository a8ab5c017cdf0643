package io.github.camelcannectors.transport.camel;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.Category;
import io.github.camelcannectors.error.FatalException;
import io.github.camelcannectors.template.Template;
import io.github.camelcannectors.template.TemplateContext;
import io.github.camelcannectors.template.TemplateShapes;
import io.github.camelcannectors.transport.CallLimiter;
import io.github.camelcannectors.value.Json;
import io.github.camelcannectors.value.Values;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;

/** An endpoint that a module sends to. Each message is a new exchange, so nothing passes from one to the next. */
public final class CamelTarget {
    enum BodyType {
        JSON,
        OBJECT
    }

    private static final Option<Map<String, Template>> HEADERS = Option.withDefault(
            "headers",
            Shapes.mapOf(TemplateShapes.template(TemplateContext.HEADER)),
            Map.of(),
            "The headers of the message. Each value is a template.");
    private static final Option<BodyType> BODY_TYPE = Option.withDefault(
            "bodyType",
            Shapes.choice(BodyType.class),
            BodyType.JSON,
            "What the endpoint gets: JSON text, or Java maps and lists.");

    public static final Keys KEYS = EndpointUri.KEYS.and(HEADERS, BODY_TYPE).and(CallLimiter.KEYS);

    private final EndpointUri uri;
    private final Map<String, Template> headers;
    private final BodyType bodyType;
    private final CallLimiter limiter;
    private volatile @Nullable Line line;

    private record Line(Endpoint endpoint, ProducerTemplate producer) {}

    /** @param options of a shape that has {@link #KEYS} */
    public CamelTarget(Options options) {
        uri = EndpointUri.of(options);
        headers = options.get(HEADERS);
        bodyType = options.get(BODY_TYPE);
        limiter = CallLimiter.of(options, 1);
    }

    public EndpointUri uri() {
        return uri;
    }

    public int concurrency() {
        return limiter.limit();
    }

    public Map<String, Template> headers() {
        return headers;
    }

    public Map<String, @Nullable Object> renderHeaders(Map<String, @Nullable Object> variables) {
        Map<String, @Nullable Object> rendered = Values.newObject();
        headers.forEach((name, template) -> rendered.put(name, template.render(variables)));
        return rendered;
    }

    public void open(CamelContext camel) {
        line = new Line(uri.resolve(camel), camel.createProducerTemplate());
    }

    public void close() {
        Line open = line;
        line = null;
        if (open != null) {
            open.producer().stop();
        }
    }

    /** Sends a value, which the endpoint may edit, and returns once the endpoint has taken it. */
    public void send(Map<String, @Nullable Object> messageHeaders, Object value) {
        exchange(ExchangePattern.InOnly, messageHeaders, value);
    }

    /** As {@link #send}, and gives a copy of the body that comes back. */
    public @Nullable Object request(Map<String, @Nullable Object> messageHeaders, Object value) {
        Message reply = exchange(ExchangePattern.InOut, messageHeaders, value).getMessage();
        return Bodies.isJson(reply.getBody())
                ? Bodies.parse(reply)
                : Bodies.copy(reply.getExchange().getContext(), reply.getBody());
    }

    private Exchange exchange(ExchangePattern pattern, Map<String, @Nullable Object> messageHeaders, Object value) {
        Line open = line;
        if (open == null) {
            throw new FatalException("the endpoint " + uri + " is closed");
        }
        Exchange exchange = open.endpoint().createExchange(pattern);
        messageHeaders.forEach(exchange.getMessage()::setHeader);
        exchange.getMessage().setBody(bodyType == BodyType.JSON ? Json.text(value) : value);
        limiter.call(() -> deliver(open, exchange));
        if (exchange.getException() != null) {
            throw EndpointFailures.of(uri, exchange);
        }
        if (exchange.isRollbackOnly()) {
            throw new CannectorsException(uri + " rolled the message back").category(Category.UNKNOWN);
        }
        return exchange;
    }

    /** A producer that cannot be made or started fails every message alike. */
    private Exchange deliver(Line open, Exchange exchange) {
        try {
            return open.producer().send(open.endpoint(), exchange);
        } catch (RuntimeException e) {
            throw new FatalException("cannot send to " + uri + ": " + uri.reason(e));
        }
    }
}
