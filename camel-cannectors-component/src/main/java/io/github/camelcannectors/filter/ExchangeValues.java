package io.github.camelcannectors.filter;

import io.github.camelcannectors.jsonlogic.RuleContext;
import io.github.camelcannectors.value.JavaValues;
import org.apache.camel.Exchange;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/** Shows a rule the headers, variables and properties of an exchange, as values that share nothing with them. */
public record ExchangeValues(Exchange exchange) implements RuleContext {
    @Override
    public @Nullable Object header(String name) {
        return adopt(exchange.getIn().getHeader(name));
    }

    @Override
    public @Nullable Object variable(String name) {
        return adopt(ExchangeHelper.getVariable(exchange, name));
    }

    @Override
    public @Nullable Object property(String name) {
        return adopt(exchange.getProperty(name));
    }

    private static @Nullable Object adopt(@Nullable Object object) {
        return JavaValues.adopt(object);
    }
}
