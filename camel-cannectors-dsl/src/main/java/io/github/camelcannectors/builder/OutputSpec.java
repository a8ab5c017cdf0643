package io.github.camelcannectors.builder;

/** An output. */
public abstract class OutputSpec<S extends OutputSpec<S>> extends ModuleSpec<S> {
    OutputSpec(String type) {
        super(type);
    }

    /** An output with no methods of its own. */
    public static final class Any extends OutputSpec<Any> {
        Any(String type) {
            super(type);
        }
    }

    /** {@code httpRequest}. */
    public static final class Http extends OutputSpec<Http> implements HttpKeys<Http> {
        Http() {
            super("httpRequest");
        }

        public Http batchSize(int records) {
            return with("batchSize", records);
        }

        /** Sends one request for each record. */
        public Http oneByOne() {
            return with("requestMode", "single");
        }

        public Http concurrency(int requests) {
            return with("concurrency", requests);
        }
    }

    /** {@code database}. */
    public static final class Database extends OutputSpec<Database> implements SqlKeys<Database> {
        Database() {
            super("database");
        }

        public Database inTransaction() {
            return with("transaction", true);
        }
    }
}
