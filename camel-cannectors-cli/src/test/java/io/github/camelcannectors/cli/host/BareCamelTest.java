package io.github.camelcannectors.cli.host;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.camel.CamelContext;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

class BareCamelTest {
    @Test
    void loadsConvertersOnlyWhenOneIsNeeded() throws Exception {
        try (CamelContext camel = BareCamel.create()) {
            camel.start();
            assertThat(camel.getTypeConverterRegistry().size()).isZero();

            Document order = camel.getTypeConverter().convertTo(Document.class, "<order/>");

            assertThat(order.getDocumentElement().getTagName()).isEqualTo("order");
        }
    }
}
