package io.github.camelcannectors.builder;

import static io.github.camelcannectors.builder.Cannectors.chain;
import static io.github.camelcannectors.builder.Cannectors.condition;
import static io.github.camelcannectors.builder.Cannectors.drop;
import static io.github.camelcannectors.builder.Cannectors.filter;
import static io.github.camelcannectors.builder.Cannectors.fromFile;
import static io.github.camelcannectors.builder.Cannectors.httpCall;
import static io.github.camelcannectors.builder.Cannectors.jsonLogicCondition;
import static io.github.camelcannectors.builder.Cannectors.loop;
import static io.github.camelcannectors.builder.Cannectors.map;
import static io.github.camelcannectors.builder.Cannectors.mapping;
import static io.github.camelcannectors.builder.Cannectors.pipeline;
import static io.github.camelcannectors.builder.Cannectors.remove;
import static io.github.camelcannectors.builder.Cannectors.set;
import static io.github.camelcannectors.builder.Cannectors.toFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelcannectors.config.ConfigException;
import io.github.camelcannectors.config.OnError;
import io.github.camelcannectors.config.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.NotifyBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CannectorsTest {
    private static final String YAML = """
            name: orders
            input: {type: file, path: in.json, schedule: "@hourly"}
            filters:
              - type: condition
                jsonlogic: {"==": [{var: total}, 0]}
                then: [{type: drop}]
              - type: loop
                field: lines
                itemName: line
                filters:
                  - type: condition
                    expression: line.count > 9
                    then: [{type: set, target: line.bulk, value: true}]
                    else: [{type: remove, target: [line.note]}]
              - type: mapping
                onError: skip
                mappings:
                  - {source: City, target: city, transforms: [{op: trim}], onMissing: useDefault, defaultValue: none}
              - type: http_call
                id: customer
                endpoint: http://127.0.0.1/customers/{id}
                keys: [{field: customer, paramType: path, paramName: id}]
                headers: {A: a, B: b}
                mergeStrategy: append
                resultKey: buyer
                cache: {enabled: true, ttlSeconds: 60}
            output: {type: file, path: out.json}
            """;

    private final DefaultCamelContext camel = new DefaultCamelContext();

    @AfterEach
    void stop() {
        camel.stop();
    }

    private static PipelineSpec orders() {
        return pipeline("orders")
                .input(fromFile("in.json").schedule("@hourly"))
                .filters(
                        jsonLogicCondition("{\"==\": [{\"var\": \"total\"}, 0]}")
                                .then(drop()),
                        loop(
                                "lines",
                                "line",
                                condition("line.count > 9")
                                        .then(set("line.bulk", true))
                                        .otherwise(remove("line.note"))),
                        mapping(map("City", "city").transform("trim").orElse("none"))
                                .onError(OnError.SKIP),
                        httpCall("http://127.0.0.1/customers/{id}")
                                .id("customer")
                                .key("customer", "path", "id")
                                .header("A", "a")
                                .header("B", "b")
                                .appendAs("buyer")
                                .cache(Duration.ofMinutes(1)))
                .output(toFile("out.json"));
    }

    @Test
    void twoChainsOfOneNameKeepTheirOwnFilters() {
        camel.start();
        ProducerTemplate template = camel.createProducerTemplate();

        assertThat(List.of("a", "b"))
                .map(value -> template.requestBody(
                        chain("same").filters(set("v", value)).endpoint(camel), "{}"))
                .containsExactly("{\"v\":\"a\"}", "{\"v\":\"b\"}");
    }

    @Test
    void writesTheTreeOfTheFile() {
        assertThat(orders().toNode("orders").toValue())
                .isEqualTo(new SourceFile("orders.yaml", YAML, null).parse().toValue());
    }

    @Test
    void yieldsTheRouteModelOfTheFile() throws Exception {
        try (DefaultCamelContext loaded = new DefaultCamelContext()) {
            PluginHelper.getRoutesLoader(loaded).loadRoutes(ResourceHelper.fromString("orders.cannectors.yaml", YAML));
            RouteBuilder.addRoutes(camel, routes -> orders().addTo(routes.getContext()));

            assertThat(outline(camel))
                    .isEqualTo(outline(loaded))
                    .anyMatch(line -> line.endsWith("enrich orders-4-customer"))
                    .anyMatch(line -> line.endsWith("process orders-2.1.then.1-set"));
        }
    }

    private static List<String> outline(DefaultCamelContext camel) {
        List<String> lines = new ArrayList<>();
        for (RouteDefinition route : camel.getRouteDefinitions()) {
            lines.add(route.getRouteId() + " from " + route.getEndpointUrl());
            route.getOutputs().forEach(node -> outline(node, " ", lines));
        }
        return lines;
    }

    private static void outline(ProcessorDefinition<?> node, String indent, List<String> lines) {
        lines.add(indent + node.getShortName() + " " + node.getId());
        node.getOutputs().forEach(child -> outline(child, indent + " ", lines));
    }

    @Test
    void pipelineRuns(@TempDir Path folder) throws Exception {
        Path in = Files.writeString(folder.resolve("in.json"), "[{\"n\": 1}, {\"n\": 2}]");
        Path out = folder.resolve("out.jsonl");
        RouteBuilder.addRoutes(
                camel,
                routes -> pipeline("numbers")
                        .input(fromFile(in.toString()))
                        .filters(condition("n == 1").then(drop()))
                        .output(toFile(out.toString()))
                        .addTo(routes.getContext()));
        NotifyBuilder done =
                new NotifyBuilder(camel).fromRoute("numbers").whenDone(1).create();
        camel.start();

        assertThat(done.matches(2, TimeUnit.MINUTES)).isTrue();
        assertThat(out).hasContent("{\"n\":2}");
    }

    @Test
    void chainIsAStepWhoseBracesAreTemplates() throws Exception {
        camel.getPropertiesComponent().addInitialProperty("record.name", "a placeholder");
        camel.getPropertiesComponent().addInitialProperty("greeting", "Hello");
        RouteBuilder.addRoutes(
                camel,
                routes -> routes.from("direct:in")
                        .to(chain("greet")
                                .filters(filter("field.set")
                                        .with("field", "text")
                                        .with("value", "${property:greeting} {{record.name}}"))
                                .endpoint(routes.getContext())));
        camel.start();

        assertThat(camel.createProducerTemplate().requestBody("direct:in", Map.of("name", "Ada")))
                .isEqualTo(Map.of("name", "Ada", "text", "Hello Ada"));
    }

    @Test
    void chainsOfOneNameStayApart() throws Exception {
        RouteBuilder.addRoutes(
                camel,
                routes -> routes.from("direct:in")
                        .to(chain("mark").filters(set("a", true)).endpoint(camel))
                        .to(chain("mark").filters(set("b", true)).endpoint(camel)));
        camel.start();

        assertThat(camel.createProducerTemplate().requestBody("direct:in", Map.of()))
                .isEqualTo(Map.of("a", true, "b", true));
    }

    @Test
    void faultsNameTheirKeys() {
        PipelineSpec faulty = orders().filters(condition("1 +"), drop().with("onEror", "skip"));

        assertThatThrownBy(() -> faulty.addTo(camel))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll("filters[4].expression", "filters[5]", "onError");
    }
}
