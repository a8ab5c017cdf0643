package io.github.camelcannectors.cli.graph;

import java.util.ArrayList;
import java.util.List;

/** Writes Mermaid. The edges come last, since a subgraph takes in every node that is named inside it. */
final class Flowchart {
    enum Outline {
        END("([", "])"),
        STEP("[", "]"),
        CALL("[[", "]]"),
        FORK("{{", "}}");

        private final String open;
        private final String close;

        Outline(String open, String close) {
            this.open = open;
            this.close = close;
        }
    }

    /** The start of an edge that has no target yet. */
    record Exit(String node, String label) {
        static List<Exit> from(String node, String label) {
            return List.of(new Exit(node, label));
        }
    }

    private final List<String> nodes = new ArrayList<>(List.of("flowchart TD"));
    private final List<String> edges = new ArrayList<>();
    private int count;
    private int depth = 1;

    /** Adds a node that the exits lead to, and gives its id. */
    String node(List<Exit> exits, Outline outline, String text) {
        String id = target(exits);
        add(id + outline.open + quoted(text) + outline.close);
        return id;
    }

    /** Likewise, for a frame around the nodes that {@code content} adds. */
    String frame(List<Exit> exits, String text, Runnable content) {
        String id = target(exits);
        add("subgraph " + id + "[" + quoted(text) + "]");
        depth++;
        content.run();
        depth--;
        add("end");
        return id;
    }

    private String target(List<Exit> exits) {
        String id = "n" + ++count;
        for (Exit exit : exits) {
            edges.add(
                    "  " + exit.node() + " -->" + (exit.label().isEmpty() ? "" : "|" + exit.label() + "|") + " " + id);
        }
        return id;
    }

    private void add(String line) {
        nodes.add("  ".repeat(depth) + line);
    }

    /** Names are the user's, so all that could be Mermaid, Markdown or HTML becomes an entity. */
    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(next -> {
            if (Character.isLetterOrDigit(next) || " .,:_-()[]".indexOf(next) >= 0) {
                quoted.appendCodePoint(next);
            } else {
                quoted.append('#').append(next).append(';');
            }
        });
        return quoted.append('"').toString();
    }

    String text() {
        return String.join("\n", nodes) + "\n" + String.join("\n", edges);
    }
}
