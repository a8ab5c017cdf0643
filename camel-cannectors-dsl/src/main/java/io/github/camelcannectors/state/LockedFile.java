package io.github.camelcannectors.state;

import io.github.camelcannectors.error.CannectorsException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A file that is open for writing and that no other run, in this process or another, has locked. */
public final class LockedFile implements AutoCloseable {
    /** Closing any channel on a file frees all the process's locks on it, so a second one is never opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel channel;

    private LockedFile(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    /** Creates the file if need be. Gives null where another run has it. */
    public static @Nullable LockedFile tryOpen(Path file) throws IOException {
        Path path = Objects.requireNonNull(file.toAbsolutePath().getParent())
                .toRealPath()
                .resolve(file.getFileName());
        if (!HELD.add(path)) {
            return null;
        }
        FileChannel channel = null;
        boolean locked = false;
        try {
            channel = FileChannel.open(
                    path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
            locked = channel.tryLock() != null;
            return locked ? new LockedFile(path, channel) : null;
        } catch (OverlappingFileLockException heldByAnotherClassLoader) {
            return null;
        } finally {
            if (!locked) {
                release(path, channel);
            }
        }
    }

    public FileChannel channel() {
        return channel;
    }

    @Override
    public void close() {
        release(path, channel);
    }

    private static void release(Path path, @Nullable FileChannel channel) {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw CannectorsException.io("cannot close " + path, e);
        } finally {
            HELD.remove(path);
        }
    }
}
