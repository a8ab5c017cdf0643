package io.github.camelcannectors.transport.sql;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;

/** A way to a port on loopback. Each connection carries so many bytes back, and then stays open and says nothing. */
final class FadingLink implements AutoCloseable {
    private final ServerSocket entrance = new ServerSocket(0, 8, InetAddress.getByName("127.0.0.1"));
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    FadingLink(int serverPort, int bytes) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket client = entrance.accept();
                Socket server = new Socket(entrance.getInetAddress(), serverPort);
                sockets.addAll(List.of(client, server));
                inBackground(() -> client.getInputStream().transferTo(server.getOutputStream()));
                inBackground(() -> carry(server, client, bytes));
            }
        });
    }

    private static int carry(Socket from, Socket to, int bytes) throws IOException {
        byte[] buffer = new byte[8192];
        int carried = 0;
        while (carried < bytes) {
            int count = from.getInputStream().read(buffer);
            if (count < 0) {
                to.close();
                break;
            }
            to.getOutputStream().write(buffer, 0, count);
            carried += count;
        }
        return carried;
    }

    /** The work ends with an exception when its socket is closed. */
    private static void inBackground(Callable<?> work) {
        Thread thread = new Thread(new FutureTask<>(work), "fading-link");
        thread.setDaemon(true);
        thread.start();
    }

    int port() {
        return entrance.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
