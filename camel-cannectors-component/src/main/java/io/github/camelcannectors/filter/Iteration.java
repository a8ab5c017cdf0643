package io.github.camelcannectors.filter;

import java.util.Iterator;
import org.apache.camel.AggregationStrategy;
import org.apache.camel.Exchange;
import org.apache.camel.support.ExpressionAdapter;
import org.jspecify.annotations.Nullable;

/** One record's passage through a split: it gives the parts, takes their results, and makes the outcome. */
abstract class Iteration implements Iterator<Object> {
    /** The parts of the iteration that is the body. */
    static final class PartsExpression extends ExpressionAdapter {
        @Override
        public Object evaluate(Exchange exchange) {
            return of(exchange);
        }

        @Override
        public String toString() {
            return "parts";
        }
    }

    /** Hands each result to the iteration, and leaves the split's own exchange as it is. */
    static final class Collector implements AggregationStrategy {
        @Override
        public @Nullable Exchange aggregate(@Nullable Exchange previous, Exchange part, Exchange whole) {
            of(whole).take(part);
            return null;
        }

        @Override
        public Exchange aggregate(Exchange previous, Exchange part) {
            throw new UnsupportedOperationException("a split always passes its own exchange");
        }
    }

    private @Nullable Exception failure;

    static Iteration of(Exchange exchange) {
        return (Iteration) exchange.getIn().getBody();
    }

    abstract boolean hasMoreParts();

    /** Takes the exchange of the latest part, which did not fail. It may have been dropped. */
    abstract void collect(Exchange part);

    /** Takes the exchange of the latest part, which failed. */
    void salvage(Exchange part) {}

    /** Puts the outcome in the place of this iteration. */
    abstract void finish(RecordContext context, @Nullable Exception failure);

    /** Camel's own {@code stopOnException} would also stop at a part that is dropped. */
    @Override
    public final boolean hasNext() {
        return failure == null && hasMoreParts();
    }

    final void end(RecordContext context) {
        finish(context, failure);
    }

    final void stop(Exception cause) {
        failure = cause;
    }

    private void take(Exchange part) {
        if (part.getException() == null) {
            collect(part);
        } else {
            stop(part.getException());
            salvage(part);
        }
    }
}
