package io.github.camelcannectors.filter;

/** A property of a filter that limits how records may be run through it. */
public enum Trait {
    /** It may drop a record. */
    DROPS,
    /** It may drop a record because an earlier run has delivered it. */
    REMEMBERS_RUNS,
    /** It may turn a record into several. The filters after it then stand in a split. */
    MULTIPLIES,
    /** It keeps state between records, so it must see them on one thread, in order. */
    ORDERED,
    /** It may write to the outside, so it stands between barriers. */
    WRITES,
    /** It uses {@link RecordContext#index} even when its {@code onError} is not {@code log}. */
    READS_INDEX
}
