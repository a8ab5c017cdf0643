package io.github.camelcannectors.transport.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import javax.net.ssl.SSLSocket;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * A connection that differs from HttpClient's own in four ways: it has no wire log, which would hold credentials; its
 * headers are UTF-8; it is stale once the server speaks unasked; and it reads the answer of a server that hangs up on
 * a body that it refuses.
 */
final class PooledConnection extends DefaultBHttpClientConnection implements ManagedHttpClientConnection {
    private static final int BUFFER_BYTES = 32_768;
    private static final Http1Config LIMITS = Http1Config.custom()
            .setBufferSize(BUFFER_BYTES)
            // A write above this size bypasses the buffer, and a record would cost a packet.
            .setChunkSizeHint(BUFFER_BYTES)
            .setMaxLineLength(262_144)
            .setMaxHeaderCount(1000)
            .build();

    private volatile boolean closed;
    private @Nullable IOException hangUp;

    PooledConnection() {
        super(
                LIMITS,
                StandardCharsets.UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE),
                StandardCharsets.UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE));
    }

    @Override
    public void sendRequestEntity(ClassicHttpRequest request) throws HttpException, IOException {
        try {
            super.sendRequestEntity(request);
        } catch (SocketException e) {
            hangUp = e;
        }
    }

    @Override
    public void flush() throws IOException {
        if (hangUp == null) {
            super.flush();
        }
    }

    @Override
    public ClassicHttpResponse receiveResponseHeader() throws HttpException, IOException {
        ClassicHttpResponse response = super.receiveResponseHeader();
        if (hangUp != null) {
            if (response.getCode() < HttpErrors.FIRST_ERROR_STATUS) {
                // Whatever it says, it has not got the whole body.
                throw hangUp;
            }
            response.setHeader("Connection", "close");
        }
        return response;
    }

    /** HttpClient would take bytes that came unasked, such as a 408 before a close, for the next answer. */
    @Override
    public boolean isStale() throws IOException {
        return super.isStale() || isDataAvailable(Timeout.ONE_MILLISECOND);
    }

    @Override
    protected void bind(SocketHolder holder) throws IOException {
        super.bind(holder);
        if (closed) {
            super.close(CloseMode.IMMEDIATE);
            throw new InterruptedIOException("aborted");
        }
    }

    @Override
    public void bind(Socket socket) throws IOException {
        bind(new SocketHolder(socket));
    }

    @Override
    public void bind(SSLSocket secure, Socket plain) throws IOException {
        bind(new SocketHolder(secure, plain));
    }

    @Override
    public void close(CloseMode mode) {
        closed = true;
        super.close(mode);
    }

    @Override
    public @Nullable Socket getSocket() {
        SocketHolder holder = getSocketHolder();
        return holder == null ? null : holder.getSocket();
    }

    @Override
    public void passivate() {}

    @Override
    public void activate() {}
}
