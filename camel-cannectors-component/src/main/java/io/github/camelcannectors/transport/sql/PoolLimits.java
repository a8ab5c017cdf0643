package io.github.camelcannectors.transport.sql;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.config.Shapes;

/** The bounds of one module's pool. */
record PoolLimits(int maxOpen, int maxIdle, int lifetimeSeconds, int idleSeconds) {
    private static final Option<Integer> MAX_OPEN =
            Option.withDefault("maxOpenConns", Shapes.integer(1), 10, "The most connections that are open at once.");
    private static final Option<Integer> MAX_IDLE = Option.withDefault(
            "maxIdleConns", Shapes.integer(1), 5, "The most connections that stay open once there is no work.");
    private static final Option<Integer> LIFETIME = Option.withDefault(
            "connMaxLifetimeSeconds", Shapes.integer(1), 1800, "The age at which a connection is replaced.");
    private static final Option<Integer> IDLE_TIME = Option.withDefault(
            "connMaxIdleTimeSeconds", Shapes.integer(1), 300, "How long an unused connection stays open.");

    static final Keys KEYS = Keys.of(MAX_OPEN, MAX_IDLE, LIFETIME, IDLE_TIME);

    static PoolLimits of(Options options) {
        return new PoolLimits(
                options.get(MAX_OPEN), options.get(MAX_IDLE), options.get(LIFETIME), options.get(IDLE_TIME));
    }
}
