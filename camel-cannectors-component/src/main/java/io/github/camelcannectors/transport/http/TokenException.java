package io.github.camelcannectors.transport.http;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.Category;

/** No OAuth2 token was to be had. Its category is {@code network} when the token endpoint was not reached. */
public final class TokenException extends CannectorsException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    TokenException(String reason, Category category) {
        super("failed to obtain OAuth2 access token: " + reason);
        this.reason = reason;
        category(category).unavailable();
    }

    /** Each thread that shares a fetch gets its own, since the layers above add to a failure. */
    TokenException copy() {
        return new TokenException(reason, category());
    }
}
