package io.github.camelcannectors.transport.tls;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.ByteBuilder;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a private key from PEM: PKCS #8, or the older forms that OpenSSL writes for RSA and for P-256. */
public final class PemKeys {
    private static final Pattern BLOCK = Pattern.compile("-----BEGIN (RSA |EC |)PRIVATE KEY-----([^-]*)-----END");

    /** What PKCS #8 puts before the key: version 0, and the identifier of the algorithm. */
    private static final Map<String, String> PKCS8_PREFIXES = Map.of(
            "RSA ", "020100" + "300d06092a864886f70d0101010500",
            "EC ", "020100" + "301306072a8648ce3d020106082a8648ce3d030107");

    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;
    private static final int TWO_LENGTH_BYTES = 0x82;

    private PemKeys() {}

    /** The first key in the text, which must be of that type, such as {@code RSA} or {@code EC}. */
    public static PrivateKey read(String pem, String keyType) {
        // A key that is copied out of a JSON file has \n for its line breaks.
        Matcher block = BLOCK.matcher(pem.replace("\\n", "\n"));
        if (!block.find()) {
            throw new CannectorsException(
                    pem.contains("ENCRYPTED")
                            ? "the key is encrypted; decrypt it with openssl pkey"
                            : "expected a PEM key, which starts with -----BEGIN PRIVATE KEY-----");
        }
        try {
            byte[] der = Base64.getMimeDecoder().decode(block.group(2));
            String prefix = PKCS8_PREFIXES.get(block.group(1));
            byte[] pkcs8 = prefix == null
                    ? der
                    : element(SEQUENCE, HexFormat.of().parseHex(prefix), element(OCTET_STRING, der));
            return KeyFactory.getInstance(keyType).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new CannectorsException("this is not a valid " + keyType + " key", e);
        }
    }

    /** A DER element, whose length takes as few bytes as it can. */
    private static byte[] element(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteBuilder out = new ByteBuilder();
        out.write(tag);
        if (length > 0xFF) {
            out.write(TWO_LENGTH_BYTES);
            out.write(length >> Byte.SIZE);
        } else if (length > Byte.MAX_VALUE) {
            out.write(TWO_LENGTH_BYTES - 1);
        }
        out.write(length);
        Arrays.stream(parts).forEach(out::write);
        return out.toByteArray();
    }
}
