package io.github.camelcannectors.transport.sql;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Opens the connections of a pool.
 *
 * <p>HikariCP connects in the background, and keeps a caller waiting for its whole time limit when the server refuses.
 * So where the pool has no connection, the caller opens one {@linkplain #connectAhead ahead}, and fails at once.
 */
final class Connector implements DataSource {
    private final Target target;
    private final int timeoutMs;
    private final AtomicReference<@Nullable Connection> ahead = new AtomicReference<>();
    private volatile int loginTimeout;

    Connector(Target target, int timeoutMs) {
        this.target = target;
        this.timeoutMs = timeoutMs;
    }

    void connectAhead() throws SQLException {
        if (ahead.get() == null) {
            Connection connection = connect();
            if (!ahead.compareAndSet(null, connection)) {
                Statements.closeQuietly(connection);
            }
        }
    }

    /** Closes a connection that the pool did not need, before it goes stale. */
    void discard() {
        Connection unused = ahead.get() == null ? null : ahead.getAndSet(null);
        if (unused != null) {
            Statements.closeQuietly(unused);
        }
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection ready = ahead.getAndSet(null);
        return ready == null ? connect() : ready;
    }

    private Connection connect() throws SQLException {
        Connection connection = target.connect(timeoutMs);
        try {
            connection.setNetworkTimeout(Runnable::run, timeoutMs);
            target.prepare(connection);
            connection.setNetworkTimeout(Runnable::run, target.dialect().socketTimeoutMs(timeoutMs));
            return connection;
        } catch (SQLException e) {
            Statements.closeQuietly(connection);
            throw e;
        }
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter writer) {}

    @Override
    public void setLoginTimeout(int seconds) {
        loginTimeout = seconds;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    @Override
    public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return false;
    }
}
