package io.github.camelcannectors.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelcannectors.jsonlogic.JsonLogic;
import io.github.camelcannectors.jsonlogic.JsonLogicException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.language.LanguageExpression;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLogicLanguageTest extends CamelTestSupport {
    private static final String SHIPMENT = json("{'id': 5, 'kg': 12, 'parcels': [{'n': 1}, {'n': 2}]}");
    private static final String YAML_ROUTE = """
            - from:
                uri: direct:yaml
                steps:
                  - filter:
                      language: {language: jsonlogic, expression: '{">": [{"var": "kg"}, {"$header": ["minKg", 0]}]}'}
                      steps:
                        - setHeader:
                            name: shipment
                            language: {language: jsonlogic, expression: '{"var": "id"}'}
                        - split:
                            language:
                              language: jsonlogic
                              expression: resource:classpath:io/github/camelcannectors/language/parcels.json
                            steps:
                              - choice:
                                  when:
                                    - language: {language: jsonlogic, expression: '{"==": [{"var": "n"}, 1]}'}
                                      steps:
                                        - setBody:
                                            language: {language: jsonlogic, expression: '{"first": {"var": "kg"}}'}
                              - to: mock:out
            """;

    public record Shipment(int id, int kg, List<Map<String, Integer>> parcels) {}

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new RouteBuilder() {
            @Override
            public void configure() {
                onException(JsonLogicException.class)
                        .handled(true)
                        .setBody(exchange -> exchange.getProperty(Exchange.EXCEPTION_CAUGHT, JsonLogicException.class)
                                .type());
                from("direct:java")
                        .filter()
                        .language("jsonlogic", json("{'>': [{'var': 'kg'}, {'$header': ['minKg', 0]}]}"))
                        .setHeader("shipment")
                        .language("jsonlogic", json("{'var': 'id'}"))
                        .split()
                        .language("jsonlogic", "resource:classpath:io/github/camelcannectors/language/parcels.json")
                        .choice()
                        .when()
                        .language("jsonlogic", json("{'==': [{'var': 'n'}, 1]}"))
                        .setBody(new LanguageExpression("jsonlogic", json("{'first': {'var': 'kg'}}")))
                        .end()
                        .to("mock:out");
            }
        };
    }

    private Expression expression(String rule) {
        return context.resolveLanguage("jsonlogic").createExpression(json(rule));
    }

    private Exchange exchange(Object body) {
        Exchange exchange = new DefaultExchange(context);
        exchange.getIn().setBody(body);
        return exchange;
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct:java", "direct:yaml"})
    void servesFilterSetHeaderSplitChoiceAndSetBody(String route) throws Exception {
        PluginHelper.getRoutesLoader(context).loadRoutes(ResourceHelper.fromString("route.yaml", YAML_ROUTE));

        template.sendBodyAndHeader(route, SHIPMENT, "MINKG", 12);
        template.sendBodyAndHeader(route, SHIPMENT, "minKg", 11);

        assertThat(getMockEndpoint("mock:out").getExchanges())
                .allMatch(exchange -> exchange.getIn().getHeader("shipment").equals(5L))
                .map(exchange -> exchange.getIn().getBody())
                .containsExactly(Map.of("first", 12L), Map.of("n", 2L, "kg", 12L));
    }

    @Test
    void readsEveryKindOfBodyAndLeavesItReadable(@TempDir Path folder) throws IOException {
        byte[] bytes = SHIPMENT.getBytes(StandardCharsets.UTF_8);
        Expression doubled = expression("{'*': [{'var': 'kg'}, 2]}");
        for (Object body : List.of(
                SHIPMENT,
                bytes,
                new ByteArrayInputStream(bytes),
                Files.write(folder.resolve("shipment.json"), bytes).toFile(),
                Map.of("kg", 12),
                new Shipment(5, 12, List.of()))) {
            Exchange exchange = exchange(body);

            assertThat(doubled.evaluate(exchange, Object.class)).isEqualTo(24L);
            assertThat(doubled.evaluate(exchange, Integer.class)).isEqualTo(24);
        }
    }

    @Test
    void readsTheExchangeWithoutTouchingTheBody() {
        Exchange exchange = exchange("no JSON");
        exchange.getIn().setHeader("a.b", List.of(1));
        exchange.setVariable("v", 2.5f);
        exchange.setProperty("p", new Shipment(5, 12, List.of()));
        context.setVariable("g", "everywhere");

        assertThat(expression(
                                "{'map': [{'$header': 'a.b'}, [{'var': ''}, {'$variable': 'v'}, {'$variable': 'global:g'}, {'$property': 'p'}]]}")
                        .evaluate(exchange, String.class))
                .isEqualTo(json("[[1,2.5,'everywhere',{'id':5,'kg':12,'parcels':[]}]]"));
    }

    @Test
    void aResultSharesNothingWithTheBody() {
        List<Object> sizes = new ArrayList<>(List.of(1));
        Object result = expression("{'var': 'sizes'}").evaluate(exchange(Map.of("sizes", sizes)), Object.class);
        sizes.clear();

        assertThat(result).isEqualTo(List.of(1L));
    }

    @Test
    void aPredicateHasTheTruthOfJsonLogic() {
        org.apache.camel.Predicate predicate =
                context.resolveLanguage("jsonlogic").createPredicate(json("{'var': 'v'}"));

        assertThat(predicate.matches(exchange(Map.of("v", "false")))).isTrue();
        assertThat(predicate.matches(exchange(Map.of("v", 0)))).isFalse();
        assertThat(predicate.matches(exchange(null))).isFalse();
    }

    @Test
    void aFailureReachesOnExceptionWithItsType() {
        assertThat(template.requestBody("direct:java", Map.of("kg", "heavy"))).isEqualTo("NaN");
        assertThat(template.requestBody("direct:java", "<xml/>")).isEqualTo("Invalid Data");
    }

    @Test
    void readsARuleFileThatStartsWithAByteOrderMark(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("rule.json"), json("\uFEFF{'cat':\r\n['é', 1]}\r\n"));

        assertThat(expression("resource:file:" + file).evaluate(exchange(null), String.class))
                .isEqualTo("é1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'var': ", "{'not': {'var': 'a'} }", "{'case': ['a', 'loud']}"})
    void aBadRuleStopsTheStart(String rule) throws Exception {
        try (CamelContext camel = new DefaultCamelContext()) {
            RouteBuilder.addRoutes(
                    camel,
                    builder -> builder.from("direct:in")
                            .filter()
                            .language("jsonlogic", json(rule))
                            .to("mock:out"));

            assertThatThrownBy(camel::start).hasRootCauseInstanceOf(JsonLogicException.class);
        }
    }

    @Test
    void aHostMayBindTheLanguageWithItsOwnOperators() throws Exception {
        try (CamelContext camel = new DefaultCamelContext()) {
            camel.getRegistry()
                    .bind(
                            "jsonlogic",
                            new JsonLogicLanguage(JsonLogic.standard().withOperator("count", List::size)));
            RouteBuilder.addRoutes(
                    camel,
                    builder -> builder.from("direct:in").setBody().language("jsonlogic", json("{'count': [7, 8]}")));
            camel.start();

            assertThat(camel.createProducerTemplate().requestBody("direct:in", ""))
                    .isEqualTo(2L);
        }
    }
}
