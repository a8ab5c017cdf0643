package io.github.camelcannectors.builder;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A filter that enriches each record with the answer to a call. */
public abstract class CallSpec<S extends CallSpec<S>> extends FilterSpec<S> {
    CallSpec(String type) {
        super(type);
    }

    /** Puts the answer under a key of its own, instead of merging it. */
    public S appendAs(String resultKey) {
        return with("mergeStrategy", "append").with("resultKey", resultKey);
    }

    public S cache(Duration timeToLive) {
        return with("cache", "enabled", true).with("cache", "ttlSeconds", timeToLive.toSeconds());
    }

    public S concurrency(int calls) {
        return with("concurrency", calls);
    }

    /** {@code http_call}. */
    public static final class Http extends CallSpec<Http> implements HttpKeys<Http> {
        Http() {
            super("http_call");
        }

        public Http dataField(String path) {
            return with("dataField", path);
        }

        /** Sends a field of the record as a {@code path}, {@code query} or {@code header} parameter. */
        public Http key(String field, String paramType, String paramName) {
            return append("keys", List.of(Map.of("field", field, "paramType", paramType, "paramName", paramName)));
        }
    }

    /** {@code sql_call}. */
    public static final class Sql extends CallSpec<Sql> implements SqlKeys<Sql> {
        Sql() {
            super("sql_call");
        }
    }
}
