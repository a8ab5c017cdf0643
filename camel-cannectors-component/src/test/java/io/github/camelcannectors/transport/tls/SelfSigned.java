package io.github.camelcannectors.transport.tls;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A certificate that is its own authority, and its key: as PEM files, and as the settings of a server. */
public record SelfSigned(Path certificate, Path key, SSLContext context) {
    private static final String PASSWORD = "changeit";

    /** Makes one for a host such as {@code ip:127.0.0.1} or {@code dns:localhost}. */
    public static SelfSigned create(Path directory, String name, String host) throws Exception {
        Path file = directory.resolve(name + ".p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        String options = "-genkeypair -alias own -keyalg EC -dname CN=%s -ext SAN=%s -storepass %s -keystore"
                .formatted(name, host, PASSWORD);
        List<String> command = Stream.of(List.of(keytool), List.of(options.split(" ")), List.of(file.toString()))
                .flatMap(List::stream)
                .toList();
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        char[] password = PASSWORD.toCharArray();
        KeyStore store = KeyStore.getInstance(file.toFile(), password);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return new SelfSigned(
                write(directory, "CERTIFICATE", store.getCertificate("own").getEncoded()),
                write(directory, "PRIVATE KEY", store.getKey("own", password).getEncoded()),
                context);
    }

    /** PostgreSQL takes no key that others can read, which none can of a temporary file. */
    private static Path write(Path directory, String label, byte[] content) throws IOException {
        String encoded = Base64.getMimeEncoder().encodeToString(content);
        return Files.writeString(
                Files.createTempFile(directory, "", ".pem"),
                "a note\n-----BEGIN %s-----\n%s\n-----END %1$s-----\n".formatted(label, encoded));
    }
}
