package io.github.camelcannectors.output.request;

import io.github.camelcannectors.output.Entries;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The records of a unit as a list, for one thread. Each is decoded when it is read, in whatever order. */
final class UnitRecords extends AbstractList<Map<String, @Nullable Object>> {
    private static final int RECORDS_PER_STRETCH = 64;

    private final Unit unit;
    private final Function<byte[], Map<String, @Nullable Object>> decoder;

    /** Where the stretches that have been reached start, so that a jump passes few records. */
    private final List<Long> starts = new ArrayList<>();

    private Entries.@Nullable Cursor position;

    /** The index of the record that the cursor is on. */
    private int current;

    UnitRecords(Unit unit, Function<byte[], Map<String, @Nullable Object>> decoder) {
        this.unit = unit;
        this.decoder = decoder;
        starts.add(unit.start());
    }

    @Override
    public Map<String, @Nullable Object> get(int index) {
        return decoder.apply(Objects.checkIndex(index, size()) == 0 ? unit.first() : read(index));
    }

    private byte[] read(int index) {
        int stretch = Math.min(index / RECORDS_PER_STRETCH, starts.size() - 1);
        int beforeStretch = stretch * RECORDS_PER_STRETCH - 1;
        if (position == null || index < current || current < beforeStretch) {
            position = unit.entries().cursor(starts.get(stretch), unit.end());
            current = beforeStretch;
        }
        while (current < index && position.next()) {
            if (++current == starts.size() * RECORDS_PER_STRETCH) {
                starts.add(position.start());
            }
        }
        return position.bytes();
    }

    /** On a cursor of its own, which the indexes in a loop's body do not move. */
    @Override
    public Iterator<Map<String, @Nullable Object>> iterator() {
        return new UnitRecords(unit, decoder).listIterator();
    }

    @Override
    public int size() {
        return Math.toIntExact(unit.count());
    }
}
