package io.github.camelcannectors.state;

import io.github.camelcannectors.transport.sql.Database;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.camel.CamelContext;
import org.apache.camel.cluster.CamelClusterMember;
import org.apache.camel.cluster.CamelClusterView;
import org.apache.camel.support.cluster.AbstractCamelClusterService;
import org.apache.camel.support.cluster.AbstractCamelClusterView;
import org.jspecify.annotations.Nullable;

/**
 * Elects the replica that holds a lock in the state's database. A member looks when it is asked whether it leads, so the
 * answer is never stale, and it throws where the database cannot be reached.
 */
final class DatabaseClusterService extends AbstractCamelClusterService<CamelClusterView> {
    private final Database database;
    private final StateTable table;

    DatabaseClusterService(CamelContext camel, Database database, StateTable table) {
        super(UUID.randomUUID().toString(), camel);
        this.database = database;
        this.table = table;
    }

    @Override
    protected CamelClusterView createView(String namespace) {
        return new View(namespace);
    }

    /** It knows no member but itself. */
    private final class View extends AbstractCamelClusterView implements CamelClusterMember {
        private @Nullable DatabaseLock leadership;
        private boolean open;

        View(String namespace) {
            super(DatabaseClusterService.this, namespace);
        }

        @Override
        public synchronized boolean isLeader() {
            if (!open) {
                database.open(getCamelContext());
                open = true;
            }
            if (leadership != null && !leadership.isStillHeld()) {
                resign();
            }
            if (leadership == null) {
                leadership = DatabaseLock.tryTake(database, table, "leader");
                if (leadership != null) {
                    fireLeadershipChangedEvent(this);
                }
            }
            return leadership != null;
        }

        private void resign() {
            if (leadership != null) {
                leadership.close();
                leadership = null;
                fireLeadershipChangedEvent((CamelClusterMember) null);
            }
        }

        @Override
        protected synchronized void doStop() {
            resign();
            database.close();
            open = false;
        }

        @Override
        public Optional<CamelClusterMember> getLeader() {
            return isLeader() ? Optional.of(this) : Optional.empty();
        }

        @Override
        public CamelClusterMember getLocalMember() {
            return this;
        }

        @Override
        public List<CamelClusterMember> getMembers() {
            return List.of(this);
        }

        @Override
        public boolean isLocal() {
            return true;
        }

        @Override
        public String getId() {
            return DatabaseClusterService.this.getId();
        }
    }
}
