package io.github.camelcannectors.transport.http;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.FatalException;
import io.github.camelcannectors.value.Text;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** The certificate authorities of the operating system, or those that {@code SSL_CERT_FILE} and {@code SSL_CERT_DIR} name. */
final class TrustedAuthorities {
    /** Where Debian, Red Hat, SUSE, and Alpine and macOS keep theirs. */
    private static final List<String> SYSTEM_BUNDLES = List.of(
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/tls/certs/ca-bundle.crt",
            "/etc/ssl/ca-bundle.pem",
            "/etc/ssl/cert.pem");

    private static @Nullable SSLContext shared;

    private TrustedAuthorities() {}

    /** The process's TLS settings. They take a while to load, so ask only for an {@code https} URL. */
    static synchronized SSLContext context() {
        if (shared == null) {
            shared = context(System.getenv());
        }
        return shared;
    }

    static SSLContext context(Map<String, String> environment) {
        try {
            List<Certificate> authorities = authorities(environment);
            if (authorities.isEmpty()) {
                return SSLContext.getDefault();
            }
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate authority : authorities) {
                store.setCertificateEntry(Integer.toString(store.size()), authority);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException e) {
            throw new FatalException(
                    CannectorsException.io("cannot read the certificate authorities (SSL_CERT_FILE, SSL_CERT_DIR)", e)
                            .getMessage(),
                    e);
        } catch (GeneralSecurityException e) {
            throw new FatalException("cannot load the certificate authorities: " + e.getMessage(), e);
        }
    }

    /** None where the JVM's own trust store applies: when one is configured, or the system has no bundle. */
    private static List<Certificate> authorities(Map<String, String> environment)
            throws IOException, CertificateException {
        String file = environment.getOrDefault("SSL_CERT_FILE", "");
        String directories = environment.getOrDefault("SSL_CERT_DIR", "");
        List<Certificate> authorities = new ArrayList<>();
        if (!file.isEmpty()) {
            authorities.addAll(read(Path.of(file)));
            if (authorities.isEmpty()) {
                throw new CertificateException("SSL_CERT_FILE holds no PEM certificate");
            }
        }
        for (String directory : Text.split(directories, File.pathSeparator)) {
            if (!directory.isEmpty() && Files.isDirectory(Path.of(directory))) {
                try (DirectoryStream<Path> entries =
                        Files.newDirectoryStream(Path.of(directory), Files::isRegularFile)) {
                    for (Path entry : entries) {
                        authorities.addAll(read(entry));
                    }
                }
            }
        }
        // As in OpenSSL, each variable replaces only its half of the default, and either half holds the system's own.
        if ((file.isEmpty() || directories.isEmpty()) && System.getProperty("javax.net.ssl.trustStore") == null) {
            Optional<Path> bundle = SYSTEM_BUNDLES.stream()
                    .map(Path::of)
                    .filter(Files::isReadable)
                    .findFirst();
            if (bundle.isPresent()) {
                authorities.addAll(read(bundle.get()));
            }
        }
        return authorities;
    }

    /** The certificates of a PEM file, which may hold other things too. */
    private static List<Certificate> read(Path file) throws IOException, CertificateException {
        Matcher blocks = Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)-----END CERTIFICATE-----")
                .matcher(Files.readString(file, StandardCharsets.ISO_8859_1));
        CertificateFactory factory = CertificateFactory.getInstance("X.509");
        List<Certificate> certificates = new ArrayList<>();
        while (blocks.find()) {
            certificates.add(factory.generateCertificate(
                    new ByteArrayInputStream(blocks.group().getBytes(StandardCharsets.ISO_8859_1))));
        }
        return certificates;
    }
}
