package io.github.camelcannectors.output;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.run.FileFormat;
import io.github.camelcannectors.run.Previews;
import io.github.camelcannectors.value.ByteBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lays one run's records out as a JSON list or as JSON Lines. */
final class FileDelivery implements Delivery.Streamed {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int PREVIEWED_RECORDS = 1000;

    private final String name;
    private final FileTarget target;
    private final boolean list;
    private final Receipts receipts;
    private final ByteBuilder buffer = new ByteBuilder();
    private long written;
    private long reported;

    FileDelivery(String name, FileTarget target, FileFormat format, Receipts receipts) {
        this.name = name;
        this.target = target;
        this.list = format == FileFormat.JSON;
        this.receipts = receipts;
    }

    @Override
    public Function<Map<String, @Nullable Object>, byte[]> encoder() {
        return new JsonEncoder();
    }

    @Override
    public void write(byte[] record) {
        if (list) {
            buffer.write(written == 0 ? '[' : ',');
            buffer.write('\n');
        }
        buffer.write(record);
        if (!list) {
            buffer.write('\n');
        }
        written++;
        if (buffer.size() >= BUFFER_BYTES) {
            flush();
        }
    }

    /** Writes whole records only, so that runs which share standard output cannot tear each other's lines. */
    @Override
    public void flush() {
        try {
            target.write(buffer.asBuffer());
        } catch (IOException e) {
            throw CannectorsException.io("cannot write " + name, e);
        }
        buffer.reset();
        if (target.isImmediate()) {
            report();
        }
    }

    @Override
    public void finish() {
        if (list) {
            buffer.write((written == 0 ? "[]\n" : "\n]\n").getBytes(StandardCharsets.UTF_8));
        }
        flush();
        try {
            target.commit();
        } catch (IOException e) {
            throw CannectorsException.io("cannot write " + name, e);
        }
        report();
    }

    private void report() {
        receipts.delivered(written - reported);
        reported = written;
    }

    @Override
    public void preview(Entries entries, Previews previews) {
        StringJoiner lines = new StringJoiner("\n");
        Entries.Cursor cursor = entries.cursor();
        for (long index = 0; cursor.next(); index++) {
            CannectorsException failure = cursor.failure();
            if (failure != null) {
                receipts.failed(Receipts.NOT_SENT, failure, cursor.origin(), "a record cannot be written");
            } else if (index < PREVIEWED_RECORDS) {
                lines.add(new String(cursor.bytes(), StandardCharsets.UTF_8));
            }
        }
        List<String> operation = new ArrayList<>(List.of("File: " + name, "Records: " + entries.count()));
        operation.addAll(previews.body(lines.toString(), entries.count() > PREVIEWED_RECORDS));
        previews.add(() -> operation);
    }

    @Override
    public void close() {
        try {
            // What has passed the filters is shown even when a later record fails.
            if (target.isImmediate() && written > reported) {
                flush();
            }
            target.close();
        } catch (IOException e) {
            throw CannectorsException.io("cannot write " + name, e);
        }
    }
}
