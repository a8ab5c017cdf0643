package io.github.camelcannectors.state;

import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.transport.sql.Database;
import io.github.camelcannectors.transport.sql.HeldConnection;
import org.apache.camel.CamelContext;
import org.apache.camel.cluster.CamelClusterService;

/** Keeps the state in a table, where replicas on several machines can share it. */
public final class DatabaseStateStore implements StateStore {
    private static final Option<String> TABLE = Option.withDefault(
            "table",
            Shapes.text().matching("^[a-z_][a-z0-9_]{0,62}$", "a table name in lower case, without a schema"),
            "cannectors_state",
            "The table, which is created if it is missing. Pipelines can share one.");

    public static final Option<StateStore> OPTION = Option.optional(
            "database",
            Database.CONNECTION_KEYS.and(TABLE).to(DatabaseStateStore::new),
            "Keeps the state in a database, not in a file. Scheduled replicas that share it elect one runner.");

    private final Database database;
    private final StateTable table;

    /** Apart from the store's own connections, which are closed after a failed run. */
    private final Database forElection;

    private DatabaseStateStore(Options options) {
        database = new Database(options);
        forElection = new Database(options);
        table = new StateTable(options.get(TABLE), options.reading().pipelineId());
    }

    @Override
    public void open(CamelContext camel) {
        database.open(camel);
    }

    @Override
    public void close() {
        database.close();
    }

    @Override
    public CamelClusterService newClusterService(CamelContext camel) {
        return new DatabaseClusterService(camel, forElection, table);
    }

    @Override
    public SavedState peek() {
        try (HeldConnection connection = database.hold()) {
            return table.read(connection);
        }
    }

    @Override
    public Lease acquire() {
        DatabaseLock lock = DatabaseLock.tryTake(database, table, "run");
        if (lock == null) {
            throw new CannectorsException("another run holds the lock on the state in the table " + table.name());
        }
        try {
            return new DatabaseLease(lock, table, table.read(lock.connection()));
        } catch (RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private record DatabaseLease(DatabaseLock lock, StateTable table, SavedState state) implements Lease {
        @Override
        public void save(SavedState next) {
            if (!next.isEmpty()) {
                table.write(lock.connection(), next);
            }
        }

        @Override
        public void close() {
            lock.close();
        }
    }
}
