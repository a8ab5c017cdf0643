package io.github.camelcannectors.input.polling;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.transport.sql.BoundStatement;
import io.github.camelcannectors.transport.sql.Database;
import io.github.camelcannectors.transport.sql.Row;
import io.github.camelcannectors.value.Text;
import io.github.camelcannectors.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows at the end of one page that share their cursor value. The page may have had no room for all of them, and
 * {@code >} would skip the rest, so they are held back while the query is asked again from the value before.
 */
final class CursorTies {
    private final String column;
    private final @Nullable Object pageCursor;
    private final List<Row> rows = new ArrayList<>();
    private @Nullable Object before;
    private @Nullable Object value;
    private long pageRows;
    private boolean sawTies;

    /** Binds the input's query. */
    interface Pages {
        BoundStatement after(@Nullable Object cursor, long limit);
    }

    CursorTies(String column, @Nullable Object pageCursor) {
        this.column = column;
        this.pageCursor = pageCursor;
        this.value = pageCursor;
    }

    /** Holds the page's next row, and passes on those before it unless they tie with it. */
    void add(Row row, Consumer<Row> out) {
        Row held = row.detached();
        Object next = held.comparable(column);
        if (!Values.equal(value, next)) {
            before = value;
            value = next;
            release(out);
        }
        sawTies |= next != null && !rows.isEmpty();
        rows.add(held);
        pageRows++;
    }

    void release(Consumer<Row> out) {
        rows.forEach(out);
        rows.clear();
    }

    /** Whether the page ends in a cursor from which paging can go on. */
    boolean hasMoved() {
        return value != null && !Values.equal(pageCursor, value);
    }

    boolean sawTies() {
        return sawTies;
    }

    long pageRows() {
        return pageRows;
    }

    @Nullable
    Object value() {
        return value;
    }

    /** A statement that gives all the ties, or null where those held are all that the next page would miss. */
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
                if (tally.ties <= 1) {
                    return null;
                }
                throw new CannectorsException(
                        "paging could skip rows: a whole page has one value in the cursor column " + Text.quote(column)
                                + "; take the query's limit from pagination.limit, or use a unique column");
            }
        }
    }

    void passIfTie(Row row, Consumer<Row> out) {
        if (Values.equal(value, row.comparable(column))) {
            out.accept(row);
        }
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
