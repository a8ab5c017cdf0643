package io.github.camelcannectors.filter;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** Runs the rest of a list of filters on each of the records that one record has become. */
final class Fanout extends Iteration {
    private final List<Map<String, @Nullable Object>> records = new ArrayList<>();
    private final List<Map<String, @Nullable Object>> results = new ArrayList<>();
    private int next;

    Fanout(RecordContext context) {
        Parts.forEach(context.exchange(), records::add);
    }

    @Override
    boolean hasMoreParts() {
        return next < records.size();
    }

    @Override
    public Object next() {
        return records.get(next++);
    }

    @Override
    void collect(Exchange part) {
        Parts.forEach(part, results::add);
    }

    @Override
    void salvage(Exchange part) {
        if (!StepException.isFatal(part.getException())) {
            collect(part);
        }
    }

    @Override
    void finish(RecordContext context, @Nullable Exception failure) {
        if (failure != null) {
            // An enclosing condition may get past the failure, and then keeps the records with their partial edits.
            results.addAll(records.subList(next, records.size()));
            context.exchange().getIn().setBody(new Parts(results));
            throw context.failed(failure);
        }
        if (results.isEmpty()) {
            context.exchange().setRouteStop(true);
        } else {
            context.exchange().getIn().setBody(new Parts(results));
        }
    }
}
