package io.github.camelcannectors.transport.sql;

import io.github.camelcannectors.config.Variables;
import io.github.camelcannectors.value.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the two forms of a libpq connection string, and the environment that fills their gaps. */
final class LibpqKeywords {
    private static final Pattern PAIR = Pattern.compile(
            "(?s)\\s*+([\\w.]++)\\s*+=\\s*+(?:'((?:[^'\\\\]++|\\\\.)*+)'|(?!')((?:[^\\s\\\\]++|\\\\.)*+))\\s*+");
    private static final Map<String, String> IRREGULAR_VARIABLES = Map.of(
            "dbname",
            "PGDATABASE",
            "application_name",
            "PGAPPNAME",
            "timezone",
            "PGTZ",
            "target_session_attrs",
            "PGTARGETSESSIONATTRS");
    private static final List<String> REGULAR_VARIABLES = List.of(
            "host",
            "port",
            "user",
            "password",
            "passfile",
            "options",
            "service",
            "connect_timeout",
            "sslmode",
            "sslcert",
            "sslkey",
            "sslrootcert",
            "sslpassword",
            "sslnegotiation");

    private final Map<String, String> keywords = new LinkedHashMap<>();

    private LibpqKeywords() {}

    static Map<String, String> read(String text, Variables variables) {
        LibpqKeywords reader = new LibpqKeywords();
        REGULAR_VARIABLES.forEach(keyword -> reader.put(keyword, variables.get("PG" + Text.upper(keyword))));
        IRREGULAR_VARIABLES.forEach((keyword, variable) -> reader.put(keyword, variables.get(variable)));
        String lower = Text.lower(text);
        if (lower.startsWith("postgres://") || lower.startsWith("postgresql://")) {
            reader.readUrl(text.substring(text.indexOf("//") + 2));
        } else {
            reader.readPairs(text);
        }
        return reader.keywords;
    }

    private void readUrl(String url) {
        String location = ConnectionStrings.before(url, '?');
        String authority = ConnectionStrings.before(location, '/');
        String database = ConnectionStrings.after(location, '/');
        List<Map.Entry<String, String>> pairs = ConnectionStrings.pairs(ConnectionStrings.after(url, '?'));
        if (database.contains("@")
                || pairs.stream().anyMatch(pair -> !pair.getKey().matches("[\\w.]+"))) {
            throw ConnectionStrings.invalid("write / ? and @ in a password or a name as %2F, %3F and %40");
        }
        int at = authority.lastIndexOf('@');
        String account = authority.substring(0, Math.max(at, 0));
        put("user", ConnectionStrings.decode(ConnectionStrings.before(account, ':')));
        put("password", ConnectionStrings.decode(ConnectionStrings.after(account, ':')));
        List<Map.Entry<String, String>> addresses = Text.split(authority.substring(at + 1), ",").stream()
                .map(ConnectionStrings::hostAndPort)
                .toList();
        put(
                "host",
                addresses.stream()
                        .map(address -> ConnectionStrings.decode(address.getKey()))
                        .collect(Collectors.joining(",")));
        if (addresses.stream().anyMatch(address -> !address.getValue().isEmpty())) {
            put("port", addresses.stream().map(Map.Entry::getValue).collect(Collectors.joining(",")));
        }
        put("dbname", ConnectionStrings.decode(database));
        pairs.forEach(pair -> put(pair.getKey(), pair.getValue()));
    }

    private void readPairs(String text) {
        Matcher pair = PAIR.matcher(text);
        for (int start = 0; start < text.length(); start = pair.end()) {
            if (!pair.region(start, text.length()).lookingAt()) {
                throw ConnectionStrings.invalid(
                        "expected postgres://user:password@host/db, or pairs such as host=h dbname=d");
            }
            put(
                    pair.group(1),
                    Objects.requireNonNullElse(pair.group(2), pair.group(3)).replaceAll("(?s)\\\\(.)", "$1"));
        }
    }

    private void put(String keyword, @Nullable String value) {
        if (value != null && !value.isEmpty()) {
            keywords.put(keyword.equals("database") ? "dbname" : Text.lower(keyword), value);
        }
    }
}
