import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs enrich.cannectors.yaml against a REST API, a SOAP service and a SQLite file, all on this machine.
 *
 * <pre>java examples/pipelines/enrich/Demo.java</pre>
 *
 * <p>Arguments, if any, are the command to use in place of this checkout's {@code cannectors}.
 */
public class Demo {
    private static final Path FOLDER =
            Path.of(System.getProperty("jdk.launcher.sourcefile")).toAbsolutePath().getParent();

    private static final Map<String, String> CUSTOMERS = Map.of(
            "/customers/17", "{\"data\": {\"name\": \"Corner Bakery\", \"tier\": \"gold\"}}",
            "/customers/42", "{\"data\": {\"name\": \"Harbour Cafe\", \"tier\": \"silver\"}}");

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> command = arguments.length > 0
                ? List.of(arguments)
                : List.of(FOLDER.resolve("../../../cannectors").normalize().toString());
        System.exit(demonstrate(command));
    }

    private static int demonstrate(List<String> command) throws IOException, InterruptedException {
        Path database = Files.createTempFile("products-", ".db");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/customers/", Demo::customer);
        server.createContext("/carrier", Demo::quote);
        server.start();
        try {
            Map<String, String> variables = Map.of(
                    "SERVER", "http://127.0.0.1:" + server.getAddress().getPort(),
                    "PRODUCTS_DATABASE", database.toString());
            int exitCode = run(command, "products.cannectors.yaml", variables);
            return exitCode != 0 ? exitCode : run(command, "enrich.cannectors.yaml", variables);
        } finally {
            server.stop(0);
            Files.delete(database);
        }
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

    private static void answer(HttpExchange exchange, int status, String type, String body) throws IOException {
        try (exchange) {
            byte[] bytes = body.getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }
}
