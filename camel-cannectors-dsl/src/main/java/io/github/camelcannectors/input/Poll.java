package io.github.camelcannectors.input;

/** One run's reading of an input. */
public interface Poll extends AutoCloseable {
    /** Gives all records to the sink, from the calling thread. Whatever the sink throws must pass through unchanged. */
    void read(RecordSink sink);

    /** Saves the state. It is called only after a complete run that is no dry run and no trial. */
    default void commit() {}

    @Override
    default void close() {}
}
