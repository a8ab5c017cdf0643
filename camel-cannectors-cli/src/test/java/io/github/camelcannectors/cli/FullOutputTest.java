package io.github.camelcannectors.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelcannectors.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A command whose result is meant to be redirected to a file does not succeed without it. */
class FullOutputTest {
    @ParameterizedTest
    @ValueSource(strings = {"schema", "export", "graph"})
    void aResultThatCannotBeWrittenIsAFailure(String command, @TempDir Path folder) throws IOException {
        String file = Files.writeString(folder.resolve("p.yaml"), """
                name: p
                input: {type: file, path: in.json}
                output: {type: file, path: out.json}
                """).toString();
        OutputStream full = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(InputStream.nullInputStream(), full, err);

        int exitCode = command.equals("schema") ? Main.run(terminal, command) : Main.run(terminal, command, file);

        assertThat(exitCode).isEqualTo(ExitCode.FAILED);
        assertThat(err.toString(UTF_8)).contains("No space left on device");
    }
}
