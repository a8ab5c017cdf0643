package io.github.camelcannectors.transport.http;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.ObjectShape;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.Shape;
import io.github.camelcannectors.config.Shapes;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@code authentication} block of a module. */
interface Authentication {
    Option<Authentication> OPTION = Option.optional(
            "authentication",
            Shapes.variants(
                    "type",
                    Map.of(
                            "api-key", withCredentials(FixedAuthentication.API_KEY),
                            "bearer", withCredentials(FixedAuthentication.BEARER),
                            "basic", withCredentials(FixedAuthentication.BASIC),
"oauth2", withCredentials(OAuth2.SHAPE))),
            "How requests prove who sends them: api-key, bearer, basic or oauth2.");

    private static ObjectShape<Authentication> withCredentials(Shape<? extends Authentication> shape) {
        Option<? extends Authentication> credentials =
                Option.required("credentials", shape, "Plain strings, which are never templates.");
        return Keys.of(credentials).to(options -> options.get(credentials));
    }

    /** The credential for the next attempt. A token is fetched over the wire where none is at hand. */
    Credential credential(Wire wire, Duration timeout);

    /** Drops a credential that was answered with 401, so that the next attempt gets a new one. */
    default void reject(Credential credential) {}

    /** The credential as a preview shows it. Nothing is fetched. */
    Credential preview(boolean unmasked);

    /** Where tokens come from, if they do. */
    default @Nullable Url tokenUrl() {
        return null;
    }
}
