package io.github.camelcannectors.filter.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelcannectors.value.Values;
import jakarta.xml.ws.Provider;
import jakarta.xml.ws.Service;
import jakarta.xml.ws.ServiceMode;
import jakarta.xml.ws.WebServiceProvider;
import jakarta.xml.ws.soap.SOAPBinding;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.security.auth.callback.CallbackHandler;
import javax.xml.stream.XMLStreamException;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import org.apache.cxf.Bus;
import org.apache.cxf.BusFactory;
import org.apache.cxf.jaxws.EndpointImpl;
import org.apache.cxf.message.Attachment;
import org.apache.cxf.phase.PhaseInterceptorChain;
import org.apache.cxf.staxutils.StaxUtils;
import org.apache.cxf.ws.security.wss4j.WSS4JInInterceptor;
import org.apache.wss4j.common.ext.WSPasswordCallback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;

/** Calls a real CXF service, which checks the UsernameToken with WSS4J and reads the attachments. */
class SoapServiceTest {
    private static final String PASSWORD = "pä<ss>&wörd 😀";

    private static Bus bus;
    private static String address;

    @WebServiceProvider
    @ServiceMode(Service.Mode.PAYLOAD)
    public static class Archive implements Provider<Source> {
        @Override
        public Source invoke(Source request) {
            StringBuilder stored = new StringBuilder("<r:Stored xmlns:r='urn:archive'>");
            stored.append("<seen>").append(describe(request)).append("</seen>");
            for (Attachment part : PhaseInterceptorChain.getCurrentMessage().getAttachments()) {
                try (InputStream content = part.getDataHandler().getInputStream()) {
                    stored.append("<%s>%s</%1$s>".formatted(part.getId(), new String(content.readAllBytes(), UTF_8)));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return new StreamSource(new StringReader(stored + "</r:Stored>"));
        }
    }

    /** Each element that the service has parsed, with its text. Base64 keeps the way back out of the test. */
    private static String describe(Source request) {
        StringBuilder seen = new StringBuilder();
        try {
            NodeList elements = StaxUtils.read(request).getElementsByTagName("*");
            for (int index = 1; index < elements.getLength(); index++) {
                Node element = elements.item(index);
                seen.append("{%s}%s=%s;"
                        .formatted(element.getNamespaceURI(), element.getLocalName(), element.getTextContent()));
            }
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return Base64.getEncoder().encodeToString(seen.toString().getBytes(UTF_8));
    }

    @BeforeAll
    static void publish() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = "http://127.0.0.1:" + free.getLocalPort();
        }
        bus = BusFactory.newInstance().createBus();
        CallbackHandler passwords = callbacks -> ((WSPasswordCallback) callbacks[0]).setPassword(PASSWORD);
        Map.of("1.1", SOAPBinding.SOAP11HTTP_MTOM_BINDING, "1.2", SOAPBinding.SOAP12HTTP_MTOM_BINDING)
                .forEach((version, binding) -> {
                    EndpointImpl endpoint = new EndpointImpl(bus, new Archive(), binding);
                    // The Basic Security Profile wants an EncodingType on the nonce, which is optional in WS-Security
                    // itself.
                    endpoint.getInInterceptors()
                            .add(new WSS4JInInterceptor(new HashMap<>(Map.of(
                                    "action",
                                    "UsernameToken",
                                    "passwordCallbackRef",
                                    passwords,
                                    "isBSPCompliant",
                                    "false"))));
                    endpoint.publish(address + "/" + version);
                });
    }

    @AfterAll
    static void stop() {
        bus.shutdown(true);
    }

    private static List<Map<String, Object>> store(String version, String type, String password, String... texts) {
        String filter = """
                - type: soap_call
                  endpoint: ${URL}/%s
                  soapVersion: "%1$s"
                  operation: Store
                  body: >-
                    <m:Store xmlns:m="urn:archive"><joined> <![CDATA[<&]]> </joined><bare xmlns=""/><n:text
                    xmlns:n="urn:n">{{ record.text }}</n:text></m:Store>
                  wsSecurity: {username: ada, password: "%s", passwordType: %s, mustUnderstand: true}
                  mtom: {enabled: true, attachments: [{contentId: file, contentType: text/plain, sourceField: text}]}
                  dataField: Envelope.Body.Stored
                """.formatted(version, password, type);
        try (CallChain chain = new CallChain(filter, address)) {
            return chain.apply(Stream.of(texts)
                    .map(text -> Values.copyObject(Map.of("text", text)))
                    .toList());
        }
    }

    @ParameterizedTest
    @CsvSource({"1.1, PasswordText", "1.1, PasswordDigest", "1.2, PasswordText", "1.2, PasswordDigest"})
    void theServiceAcceptsOnlyTheRightPassword(String version, String type) {
        assertThat(store(version, type, PASSWORD, "één", "two"))
                .extracting(record -> record.get("file"))
                .containsExactly("één", "two");
        assertThatThrownBy(() -> store(version, type, "another-word", "one"))
                .hasMessageContaining("SOAP fault")
                .hasMessageContaining("security error");
    }

    @Test
    void theServiceReadsWhatTheBodySays() {
        // Longer than any buffer on the way, with a surrogate pair across the end of each.
        String text = " \r\n\t]]>\u0085\u2028" + "😀x".repeat(100_000);

        Object seen = store("1.1", "PasswordText", PASSWORD, text).get(0).get("seen");

        assertThat(new String(Base64.getDecoder().decode((String) seen), UTF_8))
                .isEqualTo("{urn:archive}joined= <& ;{null}bare=;{urn:n}text=" + text + ";");
    }
}
