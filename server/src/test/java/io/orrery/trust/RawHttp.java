package io.orrery.trust;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.HttpDate;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A client that sends exactly what it is told to, and reads only when it is told to. */
final class RawHttp implements AutoCloseable {
  private final Socket socket = new Socket();

  RawHttp(URI endpoint) throws IOException {
    socket.setReceiveBufferSize(4096);
    socket.connect(new InetSocketAddress(endpoint.getHost(), endpoint.getPort()));
  }

  /** A signed request's head, with any more header lines. */
  static String head(AccountKey key, Verb verb, String path, String... lines) {
    String date = HttpDate.format(Instant.now());
    String signature = key.authorization(verb, ResourcePath.parse(path), date);
    return "%s %s HTTP/1.1\r\nx-ms-date: %s\r\nauthorization: %s\r\n%s\r\n"
        .formatted(
            verb,
            path,
            date,
            signature,
            Stream.of(lines).map(line -> line + "\r\n").collect(Collectors.joining()));
  }

  /** Sends text, unless the server closes the connection first. */
  RawHttp send(String text) throws IOException {
    try {
      socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    } catch (IOException closedByServer) {
      socket.close();
    }
    return this;
  }

  /** The whole answer to one request. */
  static String exchange(URI endpoint, String head) throws IOException {
    try (var client = new RawHttp(endpoint)) {
      client.send(head.replaceFirst("\r\n", "\r\nconnection: close\r\n"));
      return new String(client.socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
