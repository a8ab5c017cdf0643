package io.github.camelcannectors.transport.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest extends CallFixture {
    private static final String PASSWORD = "changeit";

    @TempDir
    Path directory;

    /** A server with a self-signed certificate for the name, which it also writes to {@code authority.pem}. */
    private LoopbackServer serverFor(String name) throws Exception {
        Path file = directory.resolve("server.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process process = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-alias",
                        "server",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "SAN=" + name,
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        PASSWORD)
                .start();
        assertThat(process.waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        String encoded = Base64.getMimeEncoder()
                .encodeToString(store.getCertificate("server").getEncoded());
        Files.writeString(
                directory.resolve("authority.pem"),
                "a note\n-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return new LoopbackServer(context.getServerSocketFactory());
    }

    private static String get(LoopbackServer server, Map<String, String> environment, Duration timeout) {
        CamelHttpWire wire = new CamelHttpWire(
                camel(), new Dialer(InetAddress::getAllByName, () -> TrustedAuthorities.context(environment)));
        try {
            Request request =
                    new Request("GET", Url.parse("https://127.0.0.1:" + server.port()), Headers.DEFAULTS, null);
            return new Fetcher(timeout, 100, false).fetch(wire, request, response -> "status " + response.status());
        } catch (Fetcher.NetworkFailure e) {
            return e.failure().getMessage();
        } finally {
            wire.close();
        }
    }

    private static String get(LoopbackServer server, Map<String, String> environment) {
        return get(server, environment, Duration.ofMinutes(1));
    }

    @Test
    void trustsTheAuthoritiesThatTheEnvironmentNames() throws Exception {
        try (LoopbackServer server = serverFor("ip:127.0.0.1")) {
            Map<String, String> byFile =
                    Map.of("SSL_CERT_FILE", directory.resolve("authority.pem").toString());
            assertThat(get(server, Map.of())).contains("failed to verify certificate");
            assertThat(get(server, byFile)).isEqualTo("status 200");
            assertThat(get(server, Map.of("SSL_CERT_DIR", directory.toString())))
                    .isEqualTo("status 200");
            server.answerInTurn(LoopbackServer.silence());
            assertThat(get(server, byFile, Duration.ofMillis(500))).contains("request timeout");
        }
    }

    @Test
    void refusesATrustedCertificateOfAnotherHost() throws Exception {
        try (LoopbackServer server = serverFor("dns:other.test")) {
            assertThat(get(server, Map.of("SSL_CERT_DIR", directory.toString())))
                    .contains("failed to verify certificate");
            assertThat(server.received()).isEmpty();
        }
    }

    @Test
    void namesAFileThatHoldsNoAuthority() throws IOException {
        Path file = Files.writeString(directory.resolve("empty.pem"), "");
        assertThatThrownBy(() -> TrustedAuthorities.context(Map.of("SSL_CERT_FILE", file.toString())))
                .hasMessageContaining("SSL_CERT_FILE");
    }
}
