package io.github.camelcannectors.transport.http;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.template.Escaping;
import io.github.camelcannectors.value.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Fills the <code>{name}</code> placeholders of a rendered endpoint, so that no value can change its structure. */
final class PathKeys {
    private static final String KEPT_IN_PATH = "$&+=:@";

    private PathKeys() {}

    static String fill(String endpoint, Map<String, String> values) {
        int queryStart = endpoint.indexOf('?');
        int pathStart = endpoint.indexOf('/', endpoint.indexOf("//") + 2);
        StringBuilder filled = new StringBuilder(2 * endpoint.length());
        List<Integer> dotted = new ArrayList<>();
        int copied = 0;
        for (int open = endpoint.indexOf('{'); open >= 0; open = endpoint.indexOf('{', open + 1)) {
            int close = endpoint.indexOf('}', open);
            String value = close < 0 || open < copied ? null : values.get(endpoint.substring(open + 1, close));
            if (value == null) {
                continue;
            }
            filled.append(endpoint, copied, open);
            copied = close + 1;
            if (queryStart >= 0 && open > queryStart) {
                Url.encodeParameter(value, filled);
            } else if (pathStart < 0 || open < pathStart) {
                // An @ would turn the host before it into a user's name.
                Escaping.percentEncode(value, ":", filled);
            } else {
                if (value.startsWith(".")) {
                    dotted.add(filled.length());
                }
                Escaping.percentEncode(value, KEPT_IN_PATH, filled);
            }
        }
        String url = filled.append(endpoint, copied, endpoint.length()).toString();
        dotted.forEach(position -> checkSegment(url, position));
        return url;
    }

    private static void checkSegment(String url, int position) {
        int end = position;
        while (end < url.length() && "/?#".indexOf(url.charAt(end)) < 0) {
            end++;
        }
        String segment = url.substring(url.lastIndexOf('/', position) + 1, end);
        if (segment.equals(".") || segment.equals("..")) {
            throw new CannectorsException(
                    "a path key makes the segment " + Text.quote(segment) + ", which addresses another resource");
        }
    }
}
