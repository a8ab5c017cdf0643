package io.github.camelcannectors.filter.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.security.auth.callback.CallbackHandler;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import org.apache.cxf.Bus;
import org.apache.cxf.BusFactory;
import org.apache.cxf.jaxws.EndpointImpl;
import org.apache.cxf.message.Attachment;
import org.apache.cxf.phase.PhaseInterceptorChain;
import org.apache.cxf.ws.security.wss4j.WSS4JInInterceptor;
import org.apache.wss4j.common.ext.WSPasswordCallback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls a real CXF service, which checks the UsernameToken with WSS4J and reads the attachments. */
class SoapServiceTest {
    private static Bus bus;
    private static String address;

    @WebServiceProvider
    @ServiceMode(Service.Mode.PAYLOAD)
    public static class Archive implements Provider<Source> {
        @Override
        public Source invoke(Source request) {
            StringBuilder stored = new StringBuilder("<r:Stored xmlns:r='urn:archive'>");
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

    @BeforeAll
    static void publish() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = "http://127.0.0.1:" + free.getLocalPort();
        }
        bus = BusFactory.newInstance().createBus();
        CallbackHandler passwords = callbacks -> ((WSPasswordCallback) callbacks[0]).setPassword("pä<ss>&wörd");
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

    private static List<Map<String, Object>> store(String version, String type, String password) {
        String filter = """
                - type: soap_call
                  endpoint: ${URL}/%s
                  soapVersion: "%1$s"
                  operation: Store
                  body: <Store xmlns="urn:archive"/>
                  wsSecurity: {username: ada, password: "%s", passwordType: %s, mustUnderstand: true}
                  mtom: {enabled: true, attachments: [{contentId: file, contentType: text/plain, sourceField: text}]}
                  dataField: Envelope.Body.Stored
                """.formatted(version, password, type);
        try (CallChain chain = new CallChain(filter, address)) {
            return chain.apply("{'text':'één'}", "{'text':'two'}");
        }
    }

    @ParameterizedTest
    @CsvSource({"1.1, PasswordText", "1.1, PasswordDigest", "1.2, PasswordText", "1.2, PasswordDigest"})
    void theServiceAcceptsOnlyTheRightPassword(String version, String type) {
        assertThat(store(version, type, "pä<ss>&wörd"))
                .extracting(record -> record.get("file"))
                .containsExactly("één", "two");
        assertThatThrownBy(() -> store(version, type, "another-word"))
                .hasMessageContaining("SOAP fault")
                .hasMessageContaining("security error");
    }
}
