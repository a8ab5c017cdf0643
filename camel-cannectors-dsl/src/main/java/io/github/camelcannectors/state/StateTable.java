package io.github.camelcannectors.state;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.transport.sql.Driver;
import io.github.camelcannectors.transport.sql.HeldConnection;
import io.github.camelcannectors.value.Text;
import io.github.camelcannectors.value.Values;
import java.sql.SQLException;
import java.util.Set;

/** The table that holds a row of state for each pipeline, and the statements on it. */
record StateTable(String name, String pipelineId) {
    private static final Set<String> NO_SUCH_TABLE = Set.of("42P01", "42S02");

    /** A table that is missing holds no state. */
    SavedState read(HeldConnection connection) {
        Object json = exists(connection)
                ? connection.value("select state from " + name + " where pipeline_id = $1", pipelineId)
                : null;
        try {
            return json == null ? SavedState.NONE : SavedState.parse(Values.text(json));
        } catch (CannectorsException e) {
            throw e.within("the state of " + Text.quote(pipelineId) + " in the table " + name + " cannot be read");
        }
    }

    void write(HeldConnection connection, SavedState state) {
        String row = " into " + name + " (pipeline_id, state) values ($1, $2)";
        connection.value(
                connection.driver() == Driver.MYSQL
                        ? "replace" + row
                        : "insert" + row + " on conflict (pipeline_id) do update set state = excluded.state",
                pipelineId,
                state.toJson(pipelineId));
    }

    /** Asks first, because a user who may not create tables is refused even {@code if not exists}. */
    void createIfMissing(HeldConnection connection) {
        if (exists(connection)) {
            return;
        }
        String caseSensitive =
                connection.driver() == Driver.MYSQL ? " default charset utf8mb4 collate utf8mb4_bin" : "";
        try {
            connection.value("create table " + name + " (pipeline_id varchar(512) primary key, state text not null)"
                    + caseSensitive);
        } catch (CannectorsException e) {
            // Another replica may have been quicker.
            if (!exists(connection)) {
                throw e.within("cannot create the table " + name);
            }
        }
    }

    private boolean exists(HeldConnection connection) {
        try {
            connection.value("select state from " + name + " where 1 = 0");
            return true;
        } catch (CannectorsException e) {
            if (e.getCause() instanceof SQLException cause
                    && (NO_SUCH_TABLE.contains(String.valueOf(cause.getSQLState()))
                            || e.getMessage().contains("no such table"))) {
                return false;
            }
            throw e;
        }
    }
}
