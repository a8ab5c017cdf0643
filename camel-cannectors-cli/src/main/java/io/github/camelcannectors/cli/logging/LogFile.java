package io.github.camelcannectors.cli.logging;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;

/** The file of {@code --log-file}. Each line is one unbuffered write, so a crash loses none. */
final class LogFile implements Closeable {
    private static final long ROTATION_BYTES = 10 << 20;

    private final OutputStream stream;

    private LogFile(OutputStream stream) {
        this.stream = stream;
    }

    static LogFile open(Path path) throws IOException {
        if (Files.isRegularFile(path) && Files.size(path) >= ROTATION_BYTES) {
            String now =
                    LocalDateTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss"));
            Files.move(path, Path.of(path + "." + now));
        }
        // Not a channel: an interrupted thread that logs would close it for all.
        return new LogFile(new FileOutputStream(path.toFile(), true));
    }

    synchronized void append(String line) throws IOException {
        stream.write((line + "\n").getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
