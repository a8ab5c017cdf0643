package io.github.camelcannectors.transport.sql;

import io.github.camelcannectors.error.Category;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How one kind of database takes values, gives rows, fails and runs transactions. */
interface Dialect {
    /** Sets the values of one prepared statement. A value that does not fit is a {@link CannectorsException}. */
    interface Binder {
        void bind(int slot, @Nullable Object value) throws SQLException;
    }

    /** Reads one column of the current row as a value of a record. */
    interface ColumnReader {
        @Nullable
        Object read(ResultSet row, int column) throws SQLException;
    }

    Driver driver();

    default PreparedStatement prepare(Connection connection, JdbcText text) throws SQLException {
        return connection.prepareStatement(text.sql());
    }

    Binder binder(PreparedStatement statement, JdbcText text) throws SQLException;

    ColumnReader reader(ResultSetMetaData columns, int column, JdbcText text) throws SQLException;

    /** The text of a time in the current row that compares correctly with its column. */
    String timeText(ResultSet row, int column, ZonedDateTime time) throws SQLException;

    default boolean endsConnection(SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "");
        return state.startsWith("08") || state.startsWith("57P");
    }

    Category category(SQLException failure);

    /** The server's own text. */
    String message(SQLException failure);

    /** Stops what runs on the connection. It is called from another thread. */
    default void cancel(Connection connection, @Nullable Statement running) throws SQLException {
        if (running != null) {
            running.cancel();
        }
    }

    /** The time-out that the socket needs where aborting the connection may not end a read; otherwise 0. */
    default int socketTimeoutMs(int statementTimeoutMs) {
        return 0;
    }

    default void begin(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
    }

    /** Whether the settings of the connection hold only inside a transaction. */
    default boolean needsTransaction(Connection connection) {
        return false;
    }

    /** Gives a transaction that has just begun those settings. */
    default void applySettings(Connection connection) throws SQLException {}

    default void commit(Connection connection) throws SQLException {
        connection.commit();
        connection.setAutoCommit(true);
    }

    default void rollBack(Connection connection) throws SQLException {
        connection.rollback();
        connection.setAutoCommit(true);
    }

    /** Whether a transaction still holds its earlier statements after this failure, and takes more. */
    boolean survives(Connection connection, SQLException failure);

    /** Makes the open transaction check constraints after each statement, and tells whether it will. */
    boolean checkEachStatement(Connection connection) throws SQLException;

    /** The dialect of a pool that we did not configure. */
    static Dialect of(Driver driver) {
        return switch (driver) {
            case POSTGRES -> new PostgresDialect(new PostgresSettings());
            case MYSQL -> new MySqlDialect(false, ZoneOffset.UTC);
            case SQLITE -> new SqliteDialect("deferred");
        };
    }

    static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
