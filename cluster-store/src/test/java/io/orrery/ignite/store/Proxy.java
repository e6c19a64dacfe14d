package io.orrery.ignite.store;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.IOUtils;

/** Passes connections on to a loopback port, until it is told to cut them. */
final class Proxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private final int target;
  private volatile boolean cut;
  private volatile boolean dropping;

  Proxy(int target) throws IOException {
    this.target = target;
    threads.execute(this::accept);
  }

  String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  void setCut(boolean isCut) {
    cut = isCut;
    dropping = false;
    if (isCut) {
      open.forEach(IOUtils::closeQuietly);
      open.clear();
    }
  }

  /** Keeps the connections open, and loses all that is sent on them. */
  void startDropping() {
    dropping = true;
  }

  private void accept() {
    while (!listener.isClosed()) {
      Socket client = null;
      try {
        client = listener.accept();
        if (cut) {
          client.close();
        } else {
          var server = new Socket(InetAddress.getLoopbackAddress(), target);
          pump(client, server);
          pump(server, client);
        }
      } catch (IOException targetIsDown) {
        IOUtils.closeQuietly(client);
      }
    }
  }

  private void pump(Socket from, Socket to) throws IOException {
    from.setTcpNoDelay(true);
    open.add(from);
    threads.execute(
        () -> {
          try (from;
              to) {
            byte[] bytes = new byte[8192];
            for (int length = from.getInputStream().read(bytes);
                length >= 0;
                length = from.getInputStream().read(bytes)) {
              if (!dropping) {
                to.getOutputStream().write(bytes, 0, length);
              }
            }
          } catch (IOException closed) {
            open.remove(from);
          }
        });
  }

  @Override
  public void close() throws IOException {
    listener.close();
    setCut(true);
    threads.shutdown();
  }
}
