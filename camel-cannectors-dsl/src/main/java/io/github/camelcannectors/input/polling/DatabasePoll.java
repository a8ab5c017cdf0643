package io.github.camelcannectors.input.polling;

import io.github.camelcannectors.chain.Spool;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.input.Poll;
import io.github.camelcannectors.input.RecordSink;
import io.github.camelcannectors.transport.sql.BoundStatement;
import io.github.camelcannectors.transport.sql.Row;
import io.github.camelcannectors.value.BinaryCodec;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One run of a {@code database} input. */
final class DatabasePoll implements Poll {

    /** A result holds locks while it is open, so slow filters may keep it open only this long, and a little for each row. */
    private static final long MAX_DIRECT_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final long DIRECT_NANOS_PER_ROW = 20_000;

    private final DatabaseInput input;
    private final @Nullable IncrementalState incremental;
    private final @Nullable String cursorField;
    private @Nullable Object cursor;
    private long count;

    DatabasePoll(DatabaseInput input, @Nullable IncrementalState incremental) {
        this.input = input;
        this.incremental = incremental;
        DatabasePaging paging = input.paging();
        this.cursorField = paging == null ? null : paging.cursorField();
    }

    @Override
    public void read(RecordSink sink) {
        long start = System.nanoTime();
        DatabasePaging paging = input.paging();
        if (paging == null) {
            readRows(bind(Map.of()), sink);
        } else {
            readPages(paging, sink);
        }
        StatefulPoll.logCompletion("database", count, start);
    }

    private void readPages(DatabasePaging paging, RecordSink sink) {
        boolean appendsLimit = !input.query().parametersUse("pagination");
        BoundStatement previous = null;
        for (long page = 1; true; page++) {
            long offset = count;
            Object position = cursor;
            BoundStatement statement = bind(paging.variable(offset, position));
            if (!appendsLimit && previous != null) {
                refuseRepeat(previous, statement);
            }
            previous = statement;
            readRows(appendsLimit ? statement.page(paging.limit(), offset) : statement, sink);
            if (count - offset < paging.limit()) {
                return;
            }
            paging.checkProgress(position, cursor);
            if (page >= paging.maxPages()) {
                throw Pagination.tooManyPages(paging.maxPages());
            }
        }
    }

    /** A statement that writes may well give other rows each time. */
    private void refuseRepeat(BoundStatement previous, BoundStatement next) {
        if (previous.text().source().equals(next.text().source())
                && previous.values().equals(next.values())
                && input.query().isPlain(input.database().possibleDrivers())) {
            throw new CannectorsException("paging cannot go on: the next page would be the same statement with the same"
                    + " values; a parameter must read pagination." + (cursorField == null ? "offset" : "cursor"));
        }
    }

    private BoundStatement bind(Map<String, @Nullable Object> pagination) {
        Map<String, @Nullable Object> state = incremental == null ? IncrementalState.NO_STATE : incremental.variable();
        return input.query()
                .bind(
                        Map.of("record", Map.of(), "meta", Map.of(), "state", state, "pagination", pagination),
                        input.database().driver());
    }

    /** Rows go straight to the sink while it keeps up. Then the rest waits in a spool, so that it is read at full speed. */
    private void readRows(BoundStatement statement, RecordSink sink) {
        long start = System.nanoTime();
        long before = count;
        try (Spool rest = new Spool()) {
            input.database().read(statement, row -> {
                Map<String, @Nullable Object> record = take(row);
                long allowed = MAX_DIRECT_NANOS + (count - before) * DIRECT_NANOS_PER_ROW;
                if (rest.count() == 0 && System.nanoTime() - start < allowed) {
                    sink.accept(record);
                } else {
                    rest.add(BinaryCodec.encode(record), 0);
                }
            });
            for (Spool.Cursor waiting = rest.cursor(); waiting.next(); ) {
                sink.accept(BinaryCodec.decodeObject(waiting.bytes()));
            }
        }
    }

    private Map<String, @Nullable Object> take(Row row) {
        count++;
        if (cursorField != null) {
            cursor = row.comparable(cursorField);
        }
        if (incremental != null) {
            incremental.observe(row);
        }
        return row.withTimesAsText();
    }

    @Override
    public void commit() {
        if (incremental != null) {
            incremental.save();
        }
    }

    @Override
    public void close() {
        if (incremental != null) {
            incremental.close();
        }
    }
}
