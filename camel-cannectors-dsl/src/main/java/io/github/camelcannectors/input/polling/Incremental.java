package io.github.camelcannectors.input.polling;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.Node;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.state.DatabaseStateStore;
import io.github.camelcannectors.state.FileStateStore;
import io.github.camelcannectors.state.StateStore;
import io.github.camelcannectors.value.FieldPath;
import org.jspecify.annotations.Nullable;

/** What a {@code database} input remembers from run to run. A half that is switched off is null. */
record Incremental(
        StateStore store,
        @Nullable Watermark watermark,
        @Nullable String idField) {
    private static final Option<Boolean> ENABLED =
            Option.withDefault("enabled", Shapes.bool(), false, "Whether state is saved.");
    private static final Option<FieldPath> TIMESTAMP_FIELD = Option.optional(
            "timestampField",
            Shapes.text().map(FieldPath::dotted),
            "The column whose greatest value becomes `state.lastTimestamp`.");
    private static final Option<String> ID_FIELD = Option.withDefault(
            "idField", Shapes.text(), "", "The column whose value in the last row becomes `state.lastId`.");

    static final Option<Incremental> OPTION = Option.optional(
            "incremental",
            Keys.of(ENABLED, TIMESTAMP_FIELD, ID_FIELD, DatabaseStateStore.OPTION)
                    .and(Watermark.KEYS)
                    .to(Incremental::of),
            "What to remember for the next run, whose query reads it from `state`.");

    private static Incremental of(Options options) {
        boolean hasTime = options.has(Watermark.STRATEGY)
                || (options.has(TIMESTAMP_FIELD) && !"".equals(options.raw(TIMESTAMP_FIELD)));
        Watermark watermark = hasTime ? Watermark.of(options, TIMESTAMP_FIELD, Watermark.Strategy.MAX_FIELD) : null;
        String idField = options.get(ID_FIELD).isEmpty() ? null : options.get(ID_FIELD);
        StateStore store = options.has(DatabaseStateStore.OPTION)
                ? options.get(DatabaseStateStore.OPTION)
                : new FileStateStore(
                        FileStateStore.DEFAULT_DIRECTORY, options.reading().pipelineId());
        if (options.get(ENABLED) && watermark == null && idField == null) {
            options.warn(ENABLED, "no state is saved, because there is neither a timestampField nor an idField");
        }
        return options.get(ENABLED) ? new Incremental(store, watermark, idField) : new Incremental(store, null, null);
    }

    static boolean isEnabledIn(Node.Mapping input) {
        return input.get(OPTION.name()) instanceof Node.Mapping keys
                && Boolean.TRUE.equals(keys.scalar(ENABLED.name()));
    }

    boolean isOn() {
        return watermark != null || idField != null;
    }
}
