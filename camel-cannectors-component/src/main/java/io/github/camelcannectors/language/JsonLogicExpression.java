package io.github.camelcannectors.language;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.filter.ExchangeValues;
import io.github.camelcannectors.jsonlogic.JsonLogicException;
import io.github.camelcannectors.jsonlogic.Rule;
import io.github.camelcannectors.jsonlogic.RuleContext;
import io.github.camelcannectors.transport.camel.Bodies;
import io.github.camelcannectors.value.Json;
import io.github.camelcannectors.value.Values;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.jspecify.annotations.Nullable;

/** A compiled rule, applied to the body of a message. */
final class JsonLogicExpression implements Expression, Predicate {
    private final Rule rule;
    private final String text;

    JsonLogicExpression(Rule rule, String text) {
        this.rule = rule;
        this.text = text;
    }

    @Override
    public void init(CamelContext camel) {
        // The rule is compiled already. Both interfaces have this method, so it must be declared.
    }

    @Override
    public boolean matches(Exchange exchange) {
        return rule.test(data(exchange), context(exchange));
    }

    @Override
    public <T> @Nullable T evaluate(Exchange exchange, Class<T> type) {
        // The result may share parts with the body, and later steps may edit either.
        Object result = copy(exchange, rule.apply(data(exchange), context(exchange)));
        if (type == String.class && result != null) {
            return type.cast(
                    result instanceof Map || result instanceof List ? Json.verbatim(result) : Values.text(result));
        }
        return type.isInstance(result)
                ? type.cast(result)
                : exchange.getContext().getTypeConverter().convertTo(type, exchange, result);
    }

    private @Nullable Object data(Exchange exchange) {
        if (!rule.readsData()) {
            return null;
        }
        Object body = exchange.getIn().getBody();
        if (Values.asObject(body) != null || Values.asList(body) != null) {
            return body;
        }
        try {
            return Bodies.isJson(body) ? Bodies.parse(exchange.getIn()) : Bodies.copy(exchange.getContext(), body);
        } catch (CannectorsException failure) {
            throw new JsonLogicException(JsonLogicException.INVALID_DATA, failure);
        }
    }

    private RuleContext context(Exchange exchange) {
        return rule.readsContext()
                ? new ExchangeValues(exchange, object -> Bodies.copy(exchange.getContext(), object))
                : RuleContext.EMPTY;
    }

    private static @Nullable Object copy(Exchange exchange, @Nullable Object result) {
        try {
            return Bodies.copy(exchange.getContext(), result);
        } catch (CannectorsException failure) {
            throw new JsonLogicException(JsonLogicException.INVALID_DATA, failure);
        }
    }

    @Override
    public String toString() {
        return "jsonlogic{" + text + "}";
    }
}
