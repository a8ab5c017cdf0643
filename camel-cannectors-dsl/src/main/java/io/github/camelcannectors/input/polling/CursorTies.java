package io.github.camelcannectors.input.polling;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.transport.sql.BoundStatement;
import io.github.camelcannectors.transport.sql.Database;
import io.github.camelcannectors.transport.sql.Row;
import io.github.camelcannectors.value.BinaryCodec;
import io.github.camelcannectors.value.Text;
import io.github.camelcannectors.value.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows at the end of one page that share their cursor value. The page may have had no room for all of them, and
 * {@code >} would skip the rest, so the query is asked again from the value before.
 */
final class CursorTies {
    private final String column;
    private final List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    private @Nullable Object before;
    private @Nullable Object value;

    /** Binds the input's query. */
    interface Pages {
        BoundStatement after(@Nullable Object cursor, long limit);
    }

    CursorTies(String column, @Nullable Object pageCursor) {
        this.column = column;
        this.value = pageCursor;
    }

    /** Takes note of the page's next row. */
    void add(Row row) {
        Object next = row.comparable(column);
        if (!Values.equal(value, next)) {
            before = value;
            value = next;
            rows.clear();
        }
        rows.add(Values.copyObject(row.values()));
    }

    @Nullable
    Object value() {
        return value;
    }

    /** A statement that gives all the ties, or null where the next page misses none. */
    @Nullable
    BoundStatement findRest(Database database, Pages pages, int pageSize) {
        boolean canGrow =
                !pages.after(before, 1).values().equals(pages.after(before, 2).values());
        for (long limit = rows.size() + 1L; true; limit *= 2) {
            BoundStatement statement = pages.after(before, limit);
            Tally tally = new Tally();
            database.read(statement, tally::count);
            // With >= the next page has the ties. Where none show, the database has its own idea of equal values.
            if (tally.inclusive || (tally.ties == 0 && limit > pageSize)) {
                return null;
            }
            if (tally.passed || tally.all < (canGrow ? limit : pageSize)) {
                return tally.ties > rows.size() ? statement : null;
            }
            if (!canGrow) {
                if (pageSize == 1 || tally.ties == 0) {
                    return null;
                }
                throw new CannectorsException(
                        "paging could skip rows: a whole page has one value in the cursor column " + Text.quote(column)
                                + "; take the query's limit from pagination.limit, or use a unique column");
            }
        }
    }

    /** Tells the ties that the page did not have. It is asked once for each row. */
    Predicate<Row> missed() {
        Map<ByteBuffer, Integer> had = new HashMap<>();
        rows.forEach(row -> had.merge(content(row), 1, Integer::sum));
        return row ->
                Values.equal(value, row.comparable(column)) && had.merge(content(row.values()), -1, Integer::sum) < 0;
    }

    private static ByteBuffer content(Map<String, @Nullable Object> row) {
        return ByteBuffer.wrap(BinaryCodec.encode(row));
    }

    private final class Tally {
        private long all;
        private long ties;
        private boolean passed;
        private boolean inclusive;

        void count(Row row) {
            Object next = row.comparable(column);
            all++;
            if (Values.equal(value, next)) {
                ties++;
            } else {
                passed |= ties > 0;
                inclusive |= before != null && Values.equal(before, next);
            }
        }
    }
}
