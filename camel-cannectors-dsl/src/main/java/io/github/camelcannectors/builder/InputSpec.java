package io.github.camelcannectors.builder;

/** An input. */
public abstract class InputSpec<S extends InputSpec<S>> extends ModuleSpec<S> {
    InputSpec(String type) {
        super(type);
    }

    /** An input with no methods of its own. */
    public static final class Any extends InputSpec<Any> {
        Any(String type) {
            super(type);
        }
    }

    /** {@code file}. */
    public static final class File extends InputSpec<File> {
        File() {
            super("file");
        }

        public File schedule(String cron) {
            return with("schedule", cron);
        }

        public File dataField(String path) {
            return with("dataField", path);
        }
    }

    /** {@code httpPolling}. */
    public static final class Http extends InputSpec<Http> implements HttpKeys<Http> {
        Http() {
            super("httpPolling");
        }

        public Http schedule(String cron) {
            return with("schedule", cron);
        }

        public Http dataField(String path) {
            return with("dataField", path);
        }
    }

    /** {@code database}. */
    public static final class Database extends InputSpec<Database> implements SqlKeys<Database> {
        Database() {
            super("database");
        }

        public Database schedule(String cron) {
            return with("schedule", cron);
        }
    }
}
