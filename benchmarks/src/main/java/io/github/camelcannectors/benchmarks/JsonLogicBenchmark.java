package io.github.camelcannectors.benchmarks;

import io.github.camelcannectors.jsonlogic.JsonLogic;
import io.github.camelcannectors.jsonlogic.Rule;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One evaluation of a rule. json-logic-java keeps the parsed rule in a cache of its own, so neither side parses. */
@State(Scope.Thread)
public class JsonLogicBenchmark {
    @Param("predicate")
    public String name;

    private final io.github.jamsesso.jsonlogic.JsonLogic peer = new io.github.jamsesso.jsonlogic.JsonLogic();
    private String json;
    private Rule rule;
    private Rotation orders;

    @Setup
    public void prepare() throws IOException {
        json = Samples.MAPPER.writeValueAsString(Samples.rules().get(name));
        rule = JsonLogic.standard().parse(json);
        orders = new Rotation(Samples.orders());
    }

    @Benchmark
    public Object cannectors() {
        return rule.apply(orders.next());
    }

    @Benchmark
    public Object jsonLogicJava() throws Exception {
        return peer.apply(json, orders.next());
    }
}
