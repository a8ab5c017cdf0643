import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Runs one of the examples that need a server, against one on loopback.
 *
 * <pre>java examples/pipelines/Demo.java enrich</pre>
 *
 * <p>Further arguments, if any, are the command to use in place of this checkout's {@code cannectors}.
 */
public class Demo {
    private static final Path FOLDER =
            Path.of(System.getProperty("jdk.launcher.sourcefile")).toAbsolutePath().getParent();

    private static final Map<String, String> CUSTOMERS = Map.of(
            "/customers/17", "{\"data\": {\"name\": \"Corner Bakery\", \"tier\": \"gold\"}}",
            "/customers/42", "{\"data\": {\"name\": \"Harbour Cafe\", \"tier\": \"silver\"}}");

    /** The pipelines that each example runs, in order. */
    private static final Map<String, List<String>> EXAMPLES = new TreeMap<>(Map.of(
            "enrich", List.of("products", "enrich"),
            "watermark", List.of("watermark", "watermark"),
            "links", List.of("links"),
            "oauth2", List.of("oauth2", "oauth2"),
            "fragments", List.of("fragments")));

    private static final List<String> TICKET_TIMES =
            List.of("2026-05-04T09:30:00Z", "2026-05-04T08:00:00Z", "2026-05-04T09:45:00Z");
    private static final AtomicInteger TICKETS = new AtomicInteger(2);
    private static final AtomicInteger GRANTS = new AtomicInteger();

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length == 0 || !EXAMPLES.containsKey(arguments[0])) {
            System.err.println("Name one of the examples " + EXAMPLES.keySet());
            System.exit(1);
        }
        List<String> command = arguments.length > 1
                ? List.of(arguments).subList(1, arguments.length)
                : List.of(FOLDER.resolve("../../cannectors").normalize().toString());
        System.exit(demonstrate(arguments[0], command));
    }

    private static int demonstrate(String example, List<String> command) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("cannectors-demo-");
        HttpServer server = serve();
        try {
            Map<String, String> variables = Map.of(
                    "SERVER", "http://127.0.0.1:" + server.getAddress().getPort(),
                    "SCRATCH", scratch.toString(),
                    "PRODUCTS_DATABASE", Files.createFile(scratch.resolve("products.db")).toString());
            for (String pipeline : EXAMPLES.get(example)) {
                int exitCode = run(command, example + "/" + pipeline + ".cannectors.yaml", variables);
                if (exitCode != 0) {
                    return exitCode;
                }
            }
            return 0;
        } finally {
            server.stop(0);
            try (Stream<Path> files = Files.list(scratch)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(scratch);
        }
    }

    private static HttpServer serve() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/customers/", Demo::customer);
        server.createContext("/carrier", Demo::quote);
        server.createContext("/tickets", Demo::tickets);
        server.createContext("/articles", Demo::articles);
        server.createContext("/token", Demo::token);
        server.createContext("/eu/accounts", Demo::accounts);
        server.createContext("/print", Demo::print);
        server.start();
        return server;
    }

    private static int run(List<String> command, String pipeline, Map<String, String> variables)
            throws IOException, InterruptedException {
        List<String> line = new ArrayList<>(command);
        line.addAll(List.of("run", "--quiet", FOLDER.resolve(pipeline).toString()));
        ProcessBuilder process = new ProcessBuilder(line).inheritIO();
        process.environment().putAll(variables);
        return process.start().waitFor();
    }

    private static void customer(HttpExchange exchange) throws IOException {
        String customer = CUSTOMERS.get(exchange.getRequestURI().getPath());
        answer(exchange, customer == null ? 404 : 200, "application/json", customer == null ? "no such customer" : customer);
    }

    private static void quote(HttpExchange exchange) throws IOException {
        boolean near = new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains(">NL<");
        answer(exchange, 200, "text/xml", """
                <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>
                  <GetQuoteResponse xmlns="urn:carrier"><Quote><price>%s</price><days>%d</days></Quote></GetQuoteResponse>
                </s:Body></s:Envelope>""".formatted(near ? "4.50" : "12.00", near ? 1 : 3));
    }

    /** Has one more ticket after each request. */
    private static void tickets(HttpExchange exchange) throws IOException {
        String after = parameter(exchange.getRequestURI().getRawQuery(), "after", "2000-01-01T00:00:00Z");
        List<String> tickets = new ArrayList<>();
        int count = Math.min(TICKETS.getAndIncrement(), TICKET_TIMES.size());
        for (int id = 1; id <= count; id++) {
            String updated = TICKET_TIMES.get(id - 1);
            if (Instant.parse(updated).isAfter(OffsetDateTime.parse(after).toInstant())) {
                tickets.add("{\"id\": %s, \"updated\": \"%s\"}".formatted(id, updated));
            }
        }
        answer(exchange, 200, "application/json", tickets.toString());
    }

    private static void articles(HttpExchange exchange) throws IOException {
        int page = Integer.parseInt(parameter(exchange.getRequestURI().getRawQuery(), "page", "1"));
        if (page < 3) {
            exchange.getResponseHeaders().set("Link", "</articles?page=" + (page + 1) + ">; rel=\"next\"");
        }
        answer(exchange, 200, "application/json", "[{\"page\": " + page + "}]");
    }

    /** Takes each refresh token once. */
    private static void token(HttpExchange exchange) throws IOException {
        String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        if (!parameter(form, "refresh_token", "").equals("refresh-" + GRANTS.get())) {
            answer(exchange, 400, "application/json", "{\"error\": \"invalid_grant\"}");
            return;
        }
        answer(exchange, 200, "application/json", """
                {"access_token": "access-%1$s", "refresh_token": "refresh-%1$s", "instance_url": "http://127.0.0.1:%2$s/eu"}
                """.formatted(GRANTS.incrementAndGet(), exchange.getLocalAddress().getPort()));
    }

    private static void accounts(HttpExchange exchange) throws IOException {
        boolean known = ("Bearer access-" + GRANTS.get()).equals(exchange.getRequestHeaders().getFirst("Authorization"));
        String accounts = "[{\"account\": \"Corner Bakery\", \"grant\": " + GRANTS.get() + "}]";
        answer(exchange, known ? 200 : 401, "application/json", known ? accounts : "{}");
    }

    private static void print(HttpExchange exchange) throws IOException {
        System.out.println(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        answer(exchange, 200, "application/json", "{}");
    }

    private static String parameter(String query, String name, String absent) {
        return Stream.of(String.valueOf(query).split("&"))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .findFirst()
                .orElse(absent);
    }

    private static void answer(HttpExchange exchange, int status, String type, String body) throws IOException {
        try (exchange) {
            byte[] bytes = body.getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }
}
