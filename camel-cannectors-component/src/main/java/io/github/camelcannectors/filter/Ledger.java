package io.github.camelcannectors.filter;

import io.github.camelcannectors.config.Step;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.Category;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What became of the records of a batch that did not simply pass. Any thread may write to it. */
public final class Ledger {
    private final Map<Step, Account> accounts = new ConcurrentHashMap<>();
    private final Map<Category, LongAdder> markers = new ConcurrentHashMap<>();

    /** A sparse bit set over the indexes of the input. */
    private final Map<Long, Long> lost = new ConcurrentHashMap<>();

    /** The counts of one step. Inside a loop they count items. */
    public static final class Account {
        private final LongAdder dropped = new LongAdder();
        private final LongAdder skipped = new LongAdder();
        private final Outages outages = new Outages();

        /** Dropped on purpose. */
        public long dropped() {
            return dropped.sum();
        }

        /** Lost to a failure, under {@code skip} or {@code log}. */
        public long skipped() {
            return skipped.sum();
        }

        public Outages outages() {
            return outages;
        }
    }

    public Account of(Step step) {
        Account account = accounts.get(step);
        return account != null ? account : accounts.computeIfAbsent(step, key -> new Account());
    }

    public void dropped(Step step) {
        of(step).dropped.increment();
    }

    public void skipped(Step step, Origin origin, CannectorsException failure) {
        of(step).skipped.increment();
        if (!step.isInside(LoopFilter.NAME)) {
            lost.merge(origin.index() / Long.SIZE, 1L << origin.index(), (before, bit) -> before | bit);
        }
    }

    /** Whether a failure cost the input's record at that index, or one of the records that it became. */
    public boolean isLost(long index) {
        return !lost.isEmpty() && (lost.getOrDefault(index / Long.SIZE, 0L) & (1L << index)) != 0;
    }

    void marked(Category category) {
        markers.computeIfAbsent(category, key -> new LongAdder()).increment();
    }

    /** How many markers were made, by the label of their category. */
    public SortedMap<String, Long> markers() {
        SortedMap<String, Long> counts = new TreeMap<>();
        markers.forEach((category, count) -> counts.put(category.label(), count.sum()));
        return counts;
    }

    /** Says which record an outage cost, if one did. The run is then incomplete, and must not save its state. */
    public @Nullable String lostToOutage() {
        for (Map.Entry<Step, Account> account : accounts.entrySet()) {
            Origin lost = account.getValue().outages.firstLoss();
            if (lost != null) {
                return account.getKey().label() + " dropped " + lost + " because the other side was unavailable";
            }
        }
        return null;
    }
}
