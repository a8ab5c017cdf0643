package io.github.camelcannectors.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The other side of a pipeline, on loopback: numbered orders that honour the saved state, two lookups and a sink. */
final class Shop implements AutoCloseable {
    enum Door {
        ORDERS,
        CUSTOMER,
        STOCK,
        SINK
    }

    private static final Pattern ID = Pattern.compile("\"id\":(\\d+)");
    private static final String STOCK_LEVEL = """
            <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/">
              <s:Body><Stock><Level>3</Level></Stock></s:Body>
            </s:Envelope>""";

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 256);
    private final Map<Door, Semaphore> visits = new ConcurrentHashMap<>();
    private final Set<Door> hanging = ConcurrentHashMap.newKeySet();
    private final Set<Long> delivered = ConcurrentHashMap.newKeySet();
    private final AtomicLong receipts = new AtomicLong();
    private final int ordersPerRun;
    private final String note;

    /** Each request for orders gets the next {@code ordersPerRun}, each with a note of {@code noteLength}. */
    Shop(int ordersPerRun, int noteLength) throws IOException {
        this.ordersPerRun = ordersPerRun;
        this.note = "n".repeat(noteLength);
        open(Door.ORDERS, "application/json", this::orders);
        open(Door.CUSTOMER, "application/json", request -> "{\"tier\": \"gold\"}");
        open(Door.STOCK, "text/xml", request -> STOCK_LEVEL);
        open(Door.SINK, "application/json", this::receive);
        server.setExecutor(threads);
        server.start();
    }

    private void open(Door door, String contentType, Function<HttpExchange, String> answer) {
        visits.put(door, new Semaphore(0));
        server.createContext("/" + door, request -> {
            try (request) {
                visits.get(door).release();
                waitWhileHanging(door);
                byte[] body = answer.apply(request).getBytes(UTF_8);
                request.getResponseHeaders().set("Content-Type", contentType);
                request.sendResponseHeaders(200, body.length == 0 ? -1 : body.length);
                request.getResponseBody().write(body);
            } catch (InterruptedException closing) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private synchronized void waitWhileHanging(Door door) throws InterruptedException {
        while (hanging.contains(door)) {
            wait();
        }
    }

    private String orders(HttpExchange request) {
        String query = request.getRequestURI().getQuery();
        long after = query == null ? 0 : Long.parseLong(query.replace("after=", ""));
        return LongStream.rangeClosed(after + 1, after + ordersPerRun)
                .mapToObj(id -> "{\"id\":" + id + ",\"note\":\"" + note + "\"}")
                .collect(Collectors.joining(",", "[", "]"));
    }

    private String receive(HttpExchange request) {
        try {
            List<Long> ids = ID.matcher(new String(request.getRequestBody().readAllBytes(), UTF_8))
                    .results()
                    .map(id -> Long.valueOf(id.group(1)))
                    .toList();
            delivered.addAll(ids);
            receipts.addAndGet(ids.size());
            return "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String url(Door door) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + door;
    }

    /** The top of a pipeline file that reads the orders, and keeps its state in {@code state/orders.json}. */
    String polling(String schedule) {
        return """
                name: orders
                input:
                  type: httpPolling
                  endpoint: %s
                  statePersistence: {storagePath: state, id: {enabled: true, field: id, queryParam: after}}
                """.formatted(url(Door.ORDERS)) + (schedule == null ? "" : "  schedule: '" + schedule + "'\n");
    }

    /** Requests at this door get no answer, and have no effect, until {@link #resume}. */
    void hang(Door door) {
        hanging.add(door);
    }

    synchronized void resume() {
        hanging.clear();
        notifyAll();
    }

    /** Waits until this many requests, not yet waited for, have arrived. */
    void awaitVisits(Door door, int count) throws InterruptedException {
        visits.get(door).acquire(count);
    }

    /** Gives the number of requests not yet waited for, and forgets them. */
    int takeVisits(Door door) {
        return visits.get(door).drainPermits();
    }

    Set<Long> delivered() {
        return delivered;
    }

    long repeats() {
        return receipts.get() - delivered.size();
    }

    /** The orders up to this id that the sink has not received. */
    List<Long> missingUpTo(long lastId) {
        return LongStream.rangeClosed(1, lastId)
                .boxed()
                .filter(id -> !delivered.contains(id))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
