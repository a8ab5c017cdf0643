package io.github.camelcannectors.benchmarks;

import java.util.Map;
import org.apache.camel.model.FilterDefinition;
import org.apache.camel.model.RouteDefinition;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One exchange with a Map body through a route that is one filter. The Java predicate shows what Camel itself costs. */
@State(Scope.Thread)
public class FilterBenchmark {
    private static final String RULE = """
            {"and": [
              {"==": [{"var": "status"}, "paid"]},
              {">": [{"var": "weight"}, 8]},
              {"==": [{"var": "customer.tier"}, "basic"]}]}""";

    @Param({"jsonlogic", "simple", "jsonpath", "java"})
    public String contestant;

    private Route route;
    private Rotation orders;
    private int passed;

    @Setup
    public void start() throws Exception {
        route = new Route(from -> filter(from).process(exchange -> passed++));
        orders = new Rotation(Samples.orders());
        for (Object order : Samples.orders()) {
            passed = 0;
            route.send(order);
            Samples.requireEqual(contestant, passed == 1, accepts((Map<?, ?>) order));
        }
    }

    private FilterDefinition filter(RouteDefinition from) {
        return switch (contestant) {
            case "jsonlogic" -> from.filter().language("jsonlogic", RULE);
            case "simple" ->
                from.filter()
                        .simple(
                                "${body[status]} == 'paid' && ${body[weight]} > 8 && ${body[customer][tier]} == 'basic'");
            case "jsonpath" ->
                from.filter().jsonpath("$[?(@.status == 'paid' && @.weight > 8 && @.customer.tier == 'basic')]");
            default ->
                from.filter(exchange -> accepts((Map<?, ?>) exchange.getIn().getBody()));
        };
    }

    private static boolean accepts(Map<?, ?> order) {
        return "paid".equals(order.get("status"))
                && (Integer) order.get("weight") > 8
                && "basic".equals(((Map<?, ?>) order.get("customer")).get("tier"));
    }

    @Benchmark
    public Object exchange() throws Exception {
        return route.send(orders.next());
    }

    @TearDown
    public void stop() {
        route.stop();
    }
}
