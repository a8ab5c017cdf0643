package io.github.camelcannectors.transport.soap;

import io.github.camelcannectors.transport.http.Body;
import java.io.InputStream;
import java.io.OutputStream;

/** Room for a body that may not fit in memory. It is written once, and read after its writer is closed. */
public interface Scratch extends Body {
    OutputStream output();

    InputStream input();
}
