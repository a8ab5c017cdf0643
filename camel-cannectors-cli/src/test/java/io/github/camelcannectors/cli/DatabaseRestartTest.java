package io.github.camelcannectors.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelcannectors.transport.sql.Driver;
import io.github.camelcannectors.transport.sql.TestDatabase;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Restarts a PostgreSQL of its own while a scheduled run waits for it, with some of the run's work done. */
@Timeout(600)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no SIGTERM")
class DatabaseRestartTest {
    private static final int ORDERS_PER_RUN = 10;

    private static Path data;
    private static EmbeddedPostgres server;
    private static TestDatabase database;

    @TempDir
    Path folder;

    @BeforeAll
    static void startTheServer(@TempDir Path directory) throws IOException {
        data = directory;
        start(0);
        String place = "127.0.0.1:" + server.getPort() + "/postgres";
        database = new TestDatabase(
                Driver.POSTGRES,
                "postgres",
                "postgres://postgres@" + place,
                "jdbc:postgresql://" + place + "?user=postgres");
        database.run("create table orders (id bigint primary key)", """
                create function gate(id bigint) returns bigint language plpgsql as $$
                begin
                    if id = 5 then perform pg_advisory_xact_lock(1); end if;
                    return id;
                end $$""");
    }

    private static void start(int port) throws IOException {
        server = EmbeddedPostgres.builder()
                .setPort(port)
                .setDataDirectory(data)
                .setCleanDataDirectory(false)
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setServerConfig("timezone", "UTC")
                .setServerConfig("log_timezone", "UTC")
                .setPGStartupWait(Duration.ofMinutes(2))
                .start();
    }

    @AfterAll
    static void stopTheServer() throws IOException {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"output", "transaction", "call", "input"})
    void theStateIsHeldAndALaterTickDeliversEverything(String waiting) throws Exception {
        database.run("truncate orders");
        Path state = folder.resolve((waiting.equals("input") ? "cannectors-data/" : "") + "state/orders.json");
        try (Shop shop = new Shop(ORDERS_PER_RUN, 1);
                Connection holder = database.connect();
                Statement lock = holder.createStatement()) {
            lock.execute("select pg_advisory_lock(1)");
            Files.writeString(folder.resolve("p.yaml"), pipeline(shop, waiting));
            try (CommandProcess command =
                    CommandProcess.start(folder, Map.of("DB", database.connectionString()), "run", "p.yaml")) {
                command.awaitOutput("execution started");
                await().forever()
                        .until(() -> !database.column("select 1 from pg_locks where not granted")
                                .isEmpty());

                server.close();
                command.awaitOutput("execution completed");
                assertThat(command.out()).content().containsAnyOf("stage failed", "the run is incomplete");
                assertThat(state).doesNotExist();
                start(server.getPort());
                await().forever().until(() -> Files.exists(state));

                assertThat(command.terminate().exitCode()).isZero();
                assertThat(database.column("select count(*) from orders where id <= " + ORDERS_PER_RUN))
                        .containsExactly("" + ORDERS_PER_RUN);
            }
        }
    }

    private static String pipeline(Shop shop, String waiting) {
        String input = !waiting.equals("input") ? shop.polling("* * * * * *") : """
                name: orders
                input:
                  type: database
                  connectionString: ${DB}
                  query: select gate(n) as id from generate_series(1, 10) n
                  schedule: "* * * * * *"
                  incremental: {enabled: true, idField: id}
                """;
        return input + """
                defaults: {onError: skip}
                filters:
                  - type: sql_call
                    enabled: %s
                    connectionString: ${DB}
                    query: select gate($1) as passed
                    parameters: [record.id]
                output:
                  type: database
                  connectionString: ${DB}
                  transaction: %s
                  query: insert into orders values (gate($1)) on conflict do nothing
                  parameters: [record.id]
                """.formatted(waiting.equals("call"), waiting.equals("transaction"));
    }
}
