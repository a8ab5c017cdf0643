package io.github.camelcannectors.transport.sql;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.Secrets;
import io.github.camelcannectors.value.Text;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What all forms of connection string share. No message from here or from a parser quotes one. */
final class ConnectionStrings {
    private static final String SECRET_KEYS = "(?:password|passwd|pwd|_pragma_key|_auth_pass|_auth_crypt)";
    private static final Pattern SECRET_VALUES = Pattern.compile("(?is)[?&]\\w{0,20}" + SECRET_KEYS + "=([^&]*+)|"
            + SECRET_KEYS + "\\s*+=\\s*+(?:'((?:[^'\\\\]++|\\\\.?)*+)|((?:[^\\s\\\\]++|\\\\.?)*+))"
            + "|[?&]_pragma=(?:re|hex)?key([^&]*+)");

    private ConnectionStrings() {}

    /** The text with its passwords masked, whether or not it parses. */
    static String redact(String text) {
        BitSet hidden = secretPositions(text);
        StringBuilder shown = new StringBuilder();
        int copied = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(copied)) {
            shown.append(text, copied, start).append(Secrets.REDACTED);
            copied = hidden.nextClearBit(start);
        }
        return shown.append(text, copied, text.length()).toString();
    }

    /** Masks the passwords, as they are written, in every message from now on. */
    static void register(String text, Secrets secrets) {
        BitSet hidden = secretPositions(text);
        int end = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(end)) {
            end = hidden.nextClearBit(start);
            secrets.add(text.substring(start, end));
        }
    }

    private static BitSet secretPositions(String text) {
        BitSet hidden = new BitSet();
        Matcher value = SECRET_VALUES.matcher(text);
        while (value.find()) {
            for (int group = 1; group <= value.groupCount(); group++) {
                if (value.start(group) >= 0) {
                    hidden.set(value.start(group), value.end(group));
                }
            }
        }
        // A password may hold any character, so it reaches to the last @ that is not part of another secret.
        int at = text.lastIndexOf('@');
        while (at >= 0 && hidden.get(at) && text.lastIndexOf('/') < at) {
            at = text.lastIndexOf('@', at - 1);
        }
        int colon = text.indexOf(':', accountStart(text));
        if (colon >= 0 && colon < at && !text.startsWith("file:/") && !text.startsWith("jdbc:sqlite:")) {
            hidden.set(colon + 1, at);
        }
        return hidden;
    }

    private static int accountStart(String text) {
        int colon = text.indexOf(':', isJdbcUrl(text) ? "jdbc:".length() : 0);
        return text.startsWith("://", colon) ? colon + "://".length() : 0;
    }

    static boolean isJdbcUrl(String text) {
        return Text.lower(text).startsWith("jdbc:");
    }

    /** The text before the first separator, or all of it. */
    static String before(String text, char separator) {
        int index = text.indexOf(separator);
        return index < 0 ? text : text.substring(0, index);
    }

    /** The text after the first separator, or nothing. */
    static String after(String text, char separator) {
        int index = text.indexOf(separator);
        return index < 0 ? "" : text.substring(index + 1);
    }

    /** The decoded pairs of {@code a=1&b=2}. */
    static List<Map.Entry<String, String>> pairs(String query) {
        return Text.split(query, "&").stream()
                .filter(pair -> !pair.isEmpty())
                .map(pair -> Map.entry(decodeQuery(before(pair, '=')), decodeQuery(after(pair, '='))))
                .toList();
    }

    /** Decodes a part of a URL in which a plus sign is itself. */
    static String decode(String text) {
        return decodeQuery(text.replace("+", "%2B"));
    }

    static String decodeQuery(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException quotesTheText) {
            throw invalid("a % must be followed by two hex digits; write %25 for the sign itself");
        }
    }

    static int port(String text) {
        int port = text.matches("[0-9]{1,5}") ? Integer.parseInt(text) : 0;
        if (port < 1 || port > 65535) {
            throw invalid("the port must be a number from 1 to 65535");
        }
        return port;
    }

    /** Splits {@code host:port} or {@code [address]:port}. The port is empty when there is none. */
    static Map.Entry<String, String> hostAndPort(String address) {
        int colon = address.lastIndexOf(':');
        boolean hasPort = colon > address.lastIndexOf(']');
        return Map.entry(hasPort ? address.substring(0, colon) : address, hasPort ? address.substring(colon + 1) : "");
    }

    /** A host and port for a JDBC URL, in which the host cannot add anything else. */
    static String address(String host, int port) {
        if (!host.matches("[\\p{L}\\p{N}_.:%\\[\\]-]+")) {
            throw invalid("the host name has a character that none can have");
        }
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
    }

    static CannectorsException invalid(String reason) {
        return new CannectorsException("invalid connection string: " + reason);
    }
}
