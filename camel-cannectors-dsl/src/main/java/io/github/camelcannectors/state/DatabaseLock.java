package io.github.camelcannectors.state;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.storage.LockedFile;
import io.github.camelcannectors.transport.sql.Database;
import io.github.camelcannectors.transport.sql.HeldConnection;
import io.github.camelcannectors.value.Values;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A lock that lasts as long as its connection, so a process that dies leaves none behind. What is written through that
 * connection is written under the lock, or not at all.
 */
final class DatabaseLock implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DatabaseLock.class);

    /** The server notices within half a minute that the holder's machine is gone, not after hours. */
    private static final String POSTGRES_KEEPALIVE = "select set_config('tcp_keepalives_idle', '10', false),"
            + " set_config('tcp_keepalives_interval', '5', false), set_config('tcp_keepalives_count', '3', false)";

    private final HeldConnection connection;
    private final Runnable unlock;

    private DatabaseLock(HeldConnection connection, Runnable unlock) {
        this.connection = connection;
        this.unlock = unlock;
    }

    /** Gives null where another has the lock. Locks of different purposes do not meet. */
    static @Nullable DatabaseLock tryTake(Database database, StateTable table, String purpose) {
        HeldConnection connection = database.hold();
        Runnable unlock = null;
        try {
            table.createIfMissing(connection);
            String name = table.name() + "/" + purpose + "/" + table.pipelineId();
            unlock = switch (connection.driver()) {
                case POSTGRES -> lockPostgres(connection, table, name);
                case MYSQL -> lockMySql(connection, name);
                case SQLITE -> lockBesideFile(connection, name);
            };
            return unlock == null ? null : new DatabaseLock(connection, unlock);
        } finally {
            if (unlock == null) {
                connection.close();
            }
        }
    }

    private static @Nullable Runnable lockPostgres(HeldConnection connection, StateTable table, String name) {
        // The table's own number keeps apart tables of one name in two schemas.
        String key = "(hashtextextended($1, '" + table.name() + "'::regclass::oid::bigint))";
        connection.value(POSTGRES_KEEPALIVE);
        return Boolean.TRUE.equals(connection.value("select pg_try_advisory_lock" + key, name))
                ? () -> connection.value("select pg_advisory_unlock" + key, name)
                : null;
    }

    private static @Nullable Runnable lockMySql(HeldConnection connection, String name) {
        // Names hold for the whole server, and have at most 64 characters.
        String key = "sha2(concat(database(), '/', $1), 256)";
        return connection.value("select get_lock(" + key + ", 0)", name) instanceof Number taken
                        && taken.intValue() == 1
                ? () -> connection.value("select release_lock(" + key + ")", name)
                : null;
    }

    /** SQLite's only lock is on the whole database, which the run's output may need. */
    private static @Nullable Runnable lockBesideFile(HeldConnection connection, String name) {
        String file = Values.text(connection.value("select file from pragma_database_list where name = 'main'"));
        if (file.isEmpty()) {
            throw new CannectorsException("a database in memory would lose the state");
        }
        Path lockFile = Path.of(file + "." + UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)) + ".lock");
        try {
            LockedFile lock = LockedFile.tryOpen(lockFile);
            return lock == null ? null : lock::close;
        } catch (IOException e) {
            throw CannectorsException.io("cannot lock " + lockFile, e);
        }
    }

    HeldConnection connection() {
        return connection;
    }

    boolean isStillHeld() {
        try {
            connection.value("select 1");
            return true;
        } catch (CannectorsException lost) {
            return false;
        }
    }

    /** The connection goes back to a pool, so it is unlocked even after an interrupted run. */
    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        try (connection) {
            unlock.run();
        } catch (CannectorsException e) {
            LOG.debug("the lock ended with its connection: {}", e.getMessage());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
