package io.github.camelcannectors.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;

/** A real broker in this JVM, on loopback. */
record KafkaBroker(KafkaRaftServer server, String address, Admin admin) implements AutoCloseable {
    static KafkaBroker start(Path folder) throws IOException {
        String address;
        String controller;
        try (ServerSocket first = freePort();
                ServerSocket second = freePort()) {
            address = "127.0.0.1:" + first.getLocalPort();
            controller = "127.0.0.1:" + second.getLocalPort();
        }
        Path file = Files.writeString(folder.resolve("broker.properties"), """
                process.roles=broker,controller
                node.id=1
                listeners=PLAINTEXT://%s,CONTROLLER://%s
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@%s
                log.dirs=%s
                log.cleaner.enable=false
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                group.initial.rebalance.delay.ms=0
                """.formatted(
                        address,
                        controller,
                        controller,
                        folder.resolve("data").toString().replace('\\', '/')));
        String[] format = {"format", "-t", Uuid.randomUuid().toString(), "-c", file.toString()};
        assertThat(StorageTool.execute(format, new PrintStream(OutputStream.nullOutputStream())))
                .isZero();
        KafkaRaftServer server =
                new KafkaRaftServer(KafkaConfig.fromProps(Utils.loadProps(file.toString())), Time.SYSTEM);
        server.startup();
        return new KafkaBroker(server, address, Admin.create(Map.of("bootstrap.servers", address)));
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
    }

    void createTopic(String name, int partitions) throws InterruptedException, ExecutionException {
        admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
                .all()
                .get();
    }

    KafkaProducer<String, String> producer() {
        return new KafkaProducer<>(
                Map.of("bootstrap.servers", address, "linger.ms", 5, "max.in.flight.requests.per.connection", 1),
                new StringSerializer(),
                new StringSerializer());
    }

    /** How many messages a group has committed, in all partitions. */
    long committed(String group) throws InterruptedException, ExecutionException {
        return admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    void awaitCommitted(String group, long messages) throws InterruptedException, ExecutionException {
        while (committed(group) < messages) {
            Thread.sleep(50);
        }
    }

    @Override
    public void close() {
        admin.close();
        server.shutdown();
        server.awaitShutdown();
    }
}
