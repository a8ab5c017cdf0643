package io.github.camelcannectors.cli.testing;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Values for the variables that hold only a call's credentials. A mocked call needs none, so a test need not set them. */
final class StandIns {
    private static final Set<String> CREDENTIAL_KEYS = Set.of("authentication", "wsSecurity", "connectionString");

    private StandIns() {}

    /** A value that fits the variable's place in the document, or null where it is no credential. */
    static @Nullable String of(String variable, @Nullable Object document) {
        return find("${" + variable + "}", "", document, false);
    }

    private static @Nullable String find(String reference, String key, @Nullable Object value, boolean credential) {
        if (value instanceof String text) {
            return credential && text.contains(reference) ? fitting(key, text.startsWith(reference)) : null;
        }
        String found = null;
        if (value instanceof List<?> items) {
            for (Object item : items) {
                found = found != null ? found : find(reference, key, item, credential);
            }
        } else if (value instanceof Map<?, ?> members) {
            for (Map.Entry<?, ?> member : members.entrySet()) {
                String name = String.valueOf(member.getKey());
                boolean inside = credential || CREDENTIAL_KEYS.contains(name);
                found = found != null ? found : find(reference, name, member.getValue(), inside);
            }
        }
        return found;
    }

    private static String fitting(String key, boolean atStart) {
        if (atStart && key.equals("tokenUrl")) {
            return "https://mocked.invalid";
        }
        return atStart && key.equals("connectionString") ? "file:mocked" : "mocked-credential";
    }
}
