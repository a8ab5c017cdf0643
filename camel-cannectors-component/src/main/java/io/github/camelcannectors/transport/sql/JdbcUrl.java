package io.github.camelcannectors.transport.sql;

import io.github.camelcannectors.value.Secrets;
import io.github.camelcannectors.value.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** A JDBC URL whose password travels beside it, because drivers quote a URL in their messages and logs. */
record JdbcUrl(String url, Map<String, String> properties) {
    private static final String PASSWORD = "password=";

    static JdbcUrl parse(String text, UnaryOperator<String> decoding, Secrets secrets) {
        String address = ConnectionStrings.before(text, '?');
        if (address.contains("@")) {
            throw ConnectionStrings.invalid("a JDBC URL takes its account as ?user=...&password=...");
        }
        Map<String, String> properties = new HashMap<>();
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (String pair : Text.split(ConnectionStrings.after(text, '?'), "&")) {
            if (pair.startsWith(PASSWORD)) {
                String password = decoding.apply(pair.substring(PASSWORD.length()));
                secrets.add(password);
                properties.put("password", password);
            } else if (!pair.isEmpty()) {
                query.add(pair);
            }
        }
        return new JdbcUrl(address + query, properties);
    }

    @Override
    public String toString() {
        return ConnectionStrings.redact(url);
    }
}
