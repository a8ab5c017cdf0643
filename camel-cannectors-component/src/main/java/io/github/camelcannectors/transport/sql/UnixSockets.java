package io.github.camelcannectors.transport.sql;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.SocketFactory;

/**
 * Lets a JDBC driver reach a Unix domain socket. It is public because drivers create it by name.
 *
 * <p>A driver passes its socket factory nothing but a host and a port, so each path is known by a port of its own.
 */
public final class UnixSockets extends SocketFactory {
    private static final CopyOnWriteArrayList<Path> PATHS = new CopyOnWriteArrayList<>();

    static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException quotesTheText) {
            throw ConnectionStrings.invalid("the path of the socket is not valid");
        }
    }

    /** What stands for the path in a JDBC URL that uses this factory. */
    static String addressOf(Path path) {
        PATHS.addIfAbsent(path);
        return "127.0.0.1:" + (PATHS.indexOf(path) + 1);
    }

    static Path pathOf(SocketAddress address) {
        return PATHS.get(((InetSocketAddress) address).getPort() - 1);
    }

    @Override
    public Socket createSocket() throws IOException {
        return new UnixSocket();
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        Socket socket = createSocket();
        socket.connect(InetSocketAddress.createUnresolved(host, port));
        return socket;
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) throws IOException {
        return createSocket(host, port);
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        return createSocket(host.getHostAddress(), port);
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) throws IOException {
        return createSocket(host, port);
    }
}
