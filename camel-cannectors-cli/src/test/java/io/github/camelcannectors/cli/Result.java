package io.github.camelcannectors.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelcannectors.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.stream.Stream;

/** What a command line printed and ended with. */
record Result(int exitCode, String out, String err) {
    /** Runs the command in this JVM. */
    static Result of(Object... arguments) {
        return withInput("", arguments);
    }

    static Result withInput(String input, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
        int exitCode =
                Main.run(terminal, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    }
}
