package io.github.camelcannectors.filter.call;

import io.github.camelcannectors.config.Step;
import io.github.camelcannectors.filter.RecordContext;
import java.util.function.Function;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultAsyncProducer;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.ExpressionAdapter;

/** The resource of one {@code enrich} node. It belongs to the node, so it works in a route that no context knows. */
final class CallEndpoint extends DefaultEndpoint {
    private final Step step;
    private final Function<RecordContext, Object> results;

    CallEndpoint(CamelContext camel, Step step, Function<RecordContext, Object> results) {
        this.step = step;
        this.results = results;
        setCamelContext(camel);
    }

    Expression asExpression() {
        return new ExpressionAdapter() {
            @Override
            public Object evaluate(Exchange exchange) {
                return CallEndpoint.this;
            }

            @Override
            public String toString() {
                return getEndpointUri();
            }
        };
    }

    @Override
    protected String createEndpointUri() {
        return "cannectors-call://" + step.nodeId();
    }

    @Override
    public Producer createProducer() {
        return new DefaultAsyncProducer(this) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                try {
                    exchange.getIn().setBody(results.apply(new RecordContext(step, exchange)));
                } catch (RuntimeException | OutOfMemoryError | StackOverflowError failure) {
                    exchange.setException(failure);
                }
                callback.done(true);
                return true;
            }
        };
    }

    @Override
    public Consumer createConsumer(Processor processor) {
        throw new UnsupportedOperationException("a call filter cannot start a route");
    }
}
