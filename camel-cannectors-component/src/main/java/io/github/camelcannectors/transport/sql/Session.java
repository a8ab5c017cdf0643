package io.github.camelcannectors.transport.sql;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.Category;
import io.github.camelcannectors.error.FatalException;
import io.github.camelcannectors.transport.Watchdog;
import io.github.camelcannectors.value.Secrets;
import io.github.camelcannectors.value.Values;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One thread's use of a connection. Every failure leaves it as a {@link CannectorsException} with its category. */
final class Session implements AutoCloseable {
    /** Rows may be large, so few are fetched before any has been seen. */
    private static final int FIRST_FETCH_ROWS = 16;

    private static final int MAX_FETCH_ROWS = 2048;
    private static final long FETCH_BYTES = 4 << 20;

    private final Statements statements;
    private final Connection connection;
    private final Dialect dialect;
    private final StatementClock clock;
    private final int timeoutMs;
    private final Secrets secrets;
    private final Release release;
    private boolean inTransaction;
    private boolean transactionLost;
    private boolean broken;

    interface Release {
        void giveBack(boolean broken);
    }

    private interface Work {
        void run() throws SQLException;
    }

    private interface Results {
        void read(Statements.Prepared prepared, ResultSet results) throws SQLException;
    }

    Session(Statements statements, int timeoutMs, Secrets secrets, Release release) {
        this.statements = statements;
        this.connection = statements.connection();
        this.dialect = statements.dialect();
        this.clock = new StatementClock(statements, timeoutMs);
        this.timeoutMs = timeoutMs;
        this.secrets = secrets;
        this.release = release;
        Watchdog.watch(clock);
    }

    /** Runs a statement, and ignores its rows. */
    void execute(BoundStatement statement) {
        timed(() -> run(statement, 1, (prepared, results) -> skipRest(results)));
    }

    List<Map<String, @Nullable Object>> firstRows(BoundStatement statement) {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>(2);
        timed(() -> run(statement, 2, (prepared, results) -> {
            while (rows.size() < 2 && results.next()) {
                Row row = prepared.rowOf(results);
                row.read(results);
                rows.add(row.values());
            }
            // SQLite commits a change with its last step.
            if (rows.size() == 2 && statement.text().isRowChange()) {
                skipRest(results);
            }
        }));
        return rows;
    }

    void stream(BoundStatement statement, Consumer<Row> reader) {
        // PostgreSQL keeps a cursor only inside a transaction. Outside one, its driver reads all rows at once.
        Work reading = () -> run(statement, 0, (prepared, results) -> streamRows(prepared, results, reader));
        if (dialect.driver() != Driver.POSTGRES || !statement.text().fitsCursor()) {
            timed(reading);
            return;
        }
        begin();
        try {
            timed(reading);
        } catch (CannectorsException e) {
            if (!(e.getCause() instanceof SQLException cause
                    && isTransactionLost()
                    && PostgresDialect.isStalePlan(cause))) {
                throw e;
            }
            rollBack();
            begin();
            timed(reading);
        }
        commit();
    }

    private void streamRows(Statements.Prepared prepared, ResultSet results, Consumer<Row> reader) throws SQLException {
        Row row = null;
        int fetchRows = FIRST_FETCH_ROWS;
        int untilResize = 0;
        while (results.next()) {
            row = row == null ? prepared.rowOf(results) : row;
            row.read(results);
            if (untilResize-- == 0 && dialect.driver() == Driver.POSTGRES) {
                untilResize = FIRST_FETCH_ROWS;
                fetchRows = (int) Math.min(
                        Math.min(2 * fetchRows, MAX_FETCH_ROWS), 1 + FETCH_BYTES / Values.weight(row.values()));
                results.setFetchSize(fetchRows);
            }
            if (!clock.pause()) {
                dropRest();
                return;
            }
            try {
                reader.accept(row);
            } catch (RuntimeException | Error e) {
                dropRest();
                throw e;
            }
            clock.resume();
        }
    }

    /** To close a result, the driver of MySQL would read it to its end. */
    private void dropRest() {
        if (dialect.driver() == Driver.MYSQL) {
            broken = true;
            Statements.closeQuietly(() -> connection.abort(Runnable::run));
        }
    }

    /** @param maxRows how many rows are wanted, or 0 for all of them, a few at a time */
    private void run(BoundStatement bound, int maxRows, Results reader) throws SQLException {
        List<JdbcText> parts = bound.text().parts();
        for (int index = 0; index < parts.size(); index++) {
            Statements.Prepared prepared = statements.prepare(parts.get(index));
            PreparedStatement statement = prepared.bind(bound.values());
            if (dialect.driver() == Driver.POSTGRES && maxRows == 2) {
                statement.setMaxRows(maxRows);
            } else if (dialect.driver() != Driver.SQLITE) {
                statement.setFetchSize(FIRST_FETCH_ROWS);
            }
            clock.executing(statement);
            if (statement.execute()) {
                try (ResultSet results = statement.getResultSet()) {
                    if (index == parts.size() - 1) {
                        reader.read(prepared, results);
                    } else {
                        skipRest(results);
                    }
                }
            }
            if (dialect.driver() == Driver.MYSQL && !broken) {
                skipLaterResults(statement);
            }
        }
    }

    private static void skipRest(ResultSet results) throws SQLException {
        while (results.next()) {
            // A row that is never computed has no effect, and raises no error.
        }
    }

    private static void skipLaterResults(Statement statement) throws SQLException {
        while (statement.getMoreResults() || statement.getUpdateCount() != -1) {
            // The failure of a later statement comes with its result.
        }
    }

    /** Runs statements of one text as a JDBC batch, within the time limit of one. */
    void executeBatch(List<BoundStatement> batch) {
        timed(() -> {
            Statements.Prepared prepared =
                    statements.prepare(batch.get(0).text().parts().get(0));
            PreparedStatement statement = null;
            for (BoundStatement each : batch) {
                statement = prepared.bind(each.values());
                statement.addBatch();
            }
            Objects.requireNonNull(statement).executeBatch();
        });
    }

    void begin() {
        timed(() -> dialect.begin(connection));
        inTransaction = true;
        transactionLost = false;
    }

    /** Begins a transaction in which each statement is checked as if it stood alone, unless the database has none. */
    boolean beginGroup() {
        begin();
        AtomicBoolean possible = new AtomicBoolean();
        timed(() -> possible.set(dialect.checkEachStatement(connection)));
        if (!possible.get()) {
            rollBack();
        }
        return possible.get();
    }

    void commit() {
        timed(() -> {
            dialect.commit(connection);
            inTransaction = false;
        });
    }

    /** Undoes the transaction, if one is open. Where it cannot, closing the connection will. */
    void rollBack() {
        if (inTransaction && !broken) {
            try {
                timed(() -> dialect.rollBack(connection));
            } catch (CannectorsException e) {
                broken = true;
            }
        }
        inTransaction = false;
    }

    void setSavepoint() {
        timed(() -> Dialect.run(connection, "savepoint cannectors_batch"));
    }

    void releaseSavepoint() {
        timed(() -> Dialect.run(connection, "release savepoint cannectors_batch"));
    }

    void rollBackToSavepoint() {
        timed(() ->
                Dialect.run(connection, "rollback to savepoint cannectors_batch; release savepoint cannectors_batch"));
        transactionLost = false;
    }

    boolean isInTransaction() {
        return inTransaction;
    }

    /** Whether a failure has undone or aborted the open transaction. */
    boolean isTransactionLost() {
        return transactionLost;
    }

    boolean isBroken() {
        return broken;
    }

    private void timed(Work work) {
        if (Thread.currentThread().isInterrupted()) {
            throw FatalException.interrupted();
        }
        SQLException failure = null;
        boolean cancelled;
        clock.start();
        try {
            work.run();
        } catch (SQLException e) {
            failure = e;
        } catch (DateTimeException e) {
            failure = new SQLException("a column holds no valid time: " + e.getMessage(), "22008", e);
        } catch (CannectorsException e) {
            statements.clear();
            throw e;
        } finally {
            cancelled = clock.stop();
            broken |= cancelled && clock.hasSpoiledConnection();
        }
        // A cancelled statement may also end with no error and a wrong result, as SLEEP does on MySQL.
        if (failure != null || cancelled) {
            throw failed(failure == null ? new SQLTimeoutException() : failure, cancelled);
        }
    }

    private CannectorsException failed(SQLException failure, boolean cancelled) {
        statements.clear();
        broken |= statements.isClosed() || dialect.endsConnection(failure);
        transactionLost |= inTransaction && (broken || !dialect.survives(connection, failure));
        if (Thread.currentThread().isInterrupted()) {
            return FatalException.interrupted();
        }
        Category category = dialect.category(failure);
        if (cancelled && category != Category.SERVER) {
            return new CannectorsException("database error: statement timeout after " + timeoutMs + " ms", failure)
                    .category(Category.NETWORK);
        }
        return new CannectorsException("database error: " + secrets.mask(dialect.message(failure)), failure)
                .category(category);
    }

    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        try {
            rollBack();
            Watchdog.forget(clock);
            release.giveBack(broken);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
