package io.github.camelcannectors.transport.http;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.FieldPath;
import io.github.camelcannectors.value.Text;

/** A record has no usable value for one of a module's {@code keys}. */
public final class KeyException extends CannectorsException {
    private static final long serialVersionUID = 1L;

    KeyException(FieldPath field, String problem) {
        super("the key field " + Text.quote(field.toString()) + " " + problem);
    }
}
