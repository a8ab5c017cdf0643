package io.github.camelcannectors.state;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.storage.LockedFile;
import io.github.camelcannectors.storage.PrivateFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the state in {@code <directory>/<id>.json}, and its lock in a file beside that. */
public final class FileStateStore implements StateStore {
    public static final String DEFAULT_DIRECTORY = PrivateFiles.DEFAULT_DIRECTORY;

    private static final Logger LOG = LoggerFactory.getLogger(FileStateStore.class);

    private final String pipelineId;
    private final Path file;

    /** What a scheduler goes on with when the file has become unreadable. */
    private volatile SavedState lastKnown = SavedState.NONE;

    public FileStateStore(String directory, String pipelineId) {
        this.pipelineId = pipelineId;
        this.file = PrivateFiles.stateFile(directory, pipelineId, ".json");
    }

    @Override
    public SavedState peek() {
        try {
            lastKnown = SavedState.parse(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
        } catch (NoSuchFileException firstRun) {
            lastKnown = SavedState.NONE;
        } catch (IOException e) {
            throw CannectorsException.io("cannot read the state in " + file, e);
        } catch (CannectorsException e) {
            LOG.warn("failed to unmarshal state in {}: {}", file, e.getMessage());
            LOG.warn("continuing without persistence: the saved state is ignored in this run");
        }
        return lastKnown;
    }

    @Override
    public Lease acquire() {
        LockedFile lock = lock();
        try {
            removeUnfinishedWrite();
            return new FileLease(lock, peek());
        } catch (RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private void removeUnfinishedWrite() {
        Path temporary = PrivateFiles.temporaryFor(file);
        try {
            Files.deleteIfExists(temporary);
        } catch (IOException e) {
            throw CannectorsException.io("cannot remove " + temporary, e);
        }
    }

    private LockedFile lock() {
        try {
            PrivateFiles.createDirectories(
                    Objects.requireNonNull(file.toAbsolutePath().getParent()));
            LockedFile lock = LockedFile.tryOpen(file.resolveSibling(file.getFileName() + ".lock"));
            if (lock == null) {
                throw new CannectorsException("another run holds the lock on the state in " + file);
            }
            return lock;
        } catch (IOException e) {
            throw CannectorsException.io("cannot lock the state in " + file, e);
        }
    }

    private final class FileLease implements Lease {
        private final LockedFile lock;
        private final SavedState state;

        FileLease(LockedFile lock, SavedState state) {
            this.lock = lock;
            this.state = state;
        }

        @Override
        public SavedState state() {
            return state;
        }

        @Override
        public void save(SavedState next) {
            if (next.isEmpty()) {
                return;
            }
            try {
                PrivateFiles.replace(file, next.toJson(pipelineId));
                lastKnown = next;
            } catch (IOException e) {
                throw CannectorsException.io("cannot write " + file, e);
            }
        }

        @Override
        public void close() {
            lock.close();
        }
    }
}
