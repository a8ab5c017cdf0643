package io.github.camelcannectors.cli.testing;

import io.github.camelcannectors.chain.DetachedChain;
import io.github.camelcannectors.cli.testing.Expectation.Failure;
import io.github.camelcannectors.config.Configured;
import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.Node;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Reading;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.filter.Filter;
import io.github.camelcannectors.filter.Filters;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs records through the filters of a document, on the same routes as a real run. */
record FilterCase(Node document, Map<String, String> variables, List<Map<String, @Nullable Object>> records) {
    List<String> check(Expectation expectation, Bench bench) {
        DetachedChain chain;
        try {
            Reading reading = Reading.of(document, variables::get);
            Option<List<Configured<Filter>>> filters = Option.required("filters", Filters.LIST, "");
            chain = new DetachedChain(
                    reading.pipelineId(),
                    reading.read(Keys.of(filters).to(o -> o.get(filters))),
                    reading.secrets(),
                    bench.endpoint());
            chain.start();
        } catch (CannectorsException e) {
            return expectation.checkFailure(Failure.INVALID, e);
        }
        try {
            return expectation.checkResult("records", chain.apply(records.iterator(), null));
        } catch (CannectorsException e) {
            return expectation.checkFailure(Failure.FAILED, e);
        } finally {
            chain.stop();
        }
    }
}
