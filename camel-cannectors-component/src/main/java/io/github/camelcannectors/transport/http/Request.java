package io.github.camelcannectors.transport.http;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A rendered request. Two are equal when they would look the same on the wire, so one can be the key of a cache. */
public record Request(
        String method, Url url, Headers headers, @Nullable Body body) {
    public Request withBody(@Nullable Body body) {
        return new Request(method, url, headers, body);
    }

    public Request withHeader(String name, String value) {
        return new Request(method, url, headers.with(name, value), body);
    }

    /** Merges a set of query parameters, which win over those that the URL has. */
    public Request withParameters(Map<String, String> parameters) {
        return new Request(method, url.merge(parameters), headers, body);
    }

    /** Whether the method only reads. */
    static boolean isSafe(String method) {
        return method.equals("GET") || method.equals("HEAD");
    }
}
