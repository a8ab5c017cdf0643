package io.github.camelcannectors.transport.sql;

import io.github.camelcannectors.value.Text;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** A SQLite file, named by a path, a {@code file:} URI or a JDBC URL. */
final class SqliteTarget implements Target {
    private static final int MAX_BUSY_WAIT_MS = 3000;

    /** Read, write, create, and no mutex of SQLite's own: the driver already takes one around each call. */
    private static final int OPEN_FLAGS = 0x2 | 0x4 | 0x8000;

    /** What SQLite itself reads from a URI. The driver would take other names for settings of its own. */
    private static final Set<String> URI_PARAMETERS =
            Set.of("mode", "cache", "immutable", "nolock", "vfs", "psow", "modeof");

    private final List<String> pragmas = new ArrayList<>();
    private String url = "";
    private String locking = "deferred";

    private SqliteTarget() {}

    static SqliteTarget parse(String text) {
        SqliteTarget target = new SqliteTarget();
        if (ConnectionStrings.isJdbcUrl(text)) {
            target.url = text;
            if (Text.split(ConnectionStrings.after(text, '?'), "&").contains("open_mode=1")) {
                // It means read-only, but our own flags take its place.
                target.pragmas.add("query_only(1)");
            }
        } else {
            target.read(ConnectionStrings.before(text, '?'), ConnectionStrings.after(text, '?'));
        }
        return target;
    }

    private void read(String location, String query) {
        boolean isUri = Text.lower(location).startsWith("file:");
        StringJoiner kept = new StringJoiner("&", "?", "").setEmptyValue("");
        for (String pair : Text.split(query, "&")) {
            String name = ConnectionStrings.before(pair, '=');
            String value = ConnectionStrings.after(pair, '=');
            if (name.equals("_pragma")) {
                pragmas.add(ConnectionStrings.decodeQuery(value));
            } else if (name.equals("_txlock")) {
                locking = Text.lower(value);
            } else if (isUri && URI_PARAMETERS.contains(name)) {
                kept.add(pair);
            }
        }
        if (!Set.of("deferred", "immediate", "exclusive").contains(locking)) {
            throw ConnectionStrings.invalid("_txlock must be deferred, immediate or exclusive");
        }
        url = "jdbc:sqlite:" + (isUri ? "file:" + location.substring("file:".length()) : location) + kept;
    }

    @Override
    public Dialect dialect() {
        return new SqliteDialect(locking);
    }

    @Override
    public boolean isPrivate() {
        return url.contains(":memory:") || url.contains("mode=memory");
    }

    @Override
    public Connection connect(int timeoutMs) throws SQLException {
        return Driver.SQLITE.connect(
                url,
                Map.of(
                        "busy_timeout",
                        Integer.toString(Math.min(timeoutMs, MAX_BUSY_WAIT_MS)),
                        "open_mode",
                        Integer.toString(OPEN_FLAGS),
                        // Or the driver follows each insert with a query.
                        "jdbc.get_generated_keys",
                        "false"));
    }

    @Override
    public void prepare(Connection connection) throws SQLException {
        for (String pragma : pragmas) {
            Dialect.run(connection, "pragma " + pragma);
        }
        // Only now is the file read, which shows one that is locked or is no database.
        Dialect.run(connection, "select 1 from sqlite_master limit 0");
    }
}
