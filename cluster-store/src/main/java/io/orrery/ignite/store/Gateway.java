package io.orrery.ignite.store;

import io.orrery.store.StoreException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.ignite.client.BasicAuthenticator;
import org.apache.ignite.client.IgniteClient;
import org.apache.ignite.client.IgniteClientConnectionException;
import org.apache.ignite.lang.IgniteException;
import org.jspecify.annotations.Nullable;

/**
 * The connection to one Ignite node, which moves to the next when that one is lost.
 *
 * <p>A client that knows several nodes writes to each directly. In Ignite 3.1 the coordinator does
 * not learn of those writes, so a transaction that times out leaves their locks behind.
 */
final class Gateway implements AutoCloseable {
  private static final long OPERATION_MILLIS = 10_000;
  private static final long HEARTBEAT_MILLIS = 1_000;

  /** The client warns of each failed call. The logger is held so that it stays quiet. */
  private static final Logger CLIENT_LOG = Logger.getLogger("org.apache.ignite");

  private final List<String> addresses;
  private int next;
  private volatile @Nullable Rows rows;

  Gateway(List<String> addresses) {
    CLIENT_LOG.setLevel(Level.OFF);
    this.addresses = addresses;
    this.next = ThreadLocalRandom.current().nextInt(addresses.size());
  }

  /** The table, through the present node. It throws a StoreException if no node answers. */
  Rows rows() {
    Rows connected = rows;
    return connected != null ? connected : connect();
  }

  private synchronized Rows connect() {
    if (rows == null) {
      IgniteClient client = firstToAnswer();
      try {
        rows = new Rows(client);
      } catch (RuntimeException e) {
        client.close();
        throw e;
      }
    }
    return rows;
  }

  private IgniteClient firstToAnswer() {
    for (int untried = addresses.size() - 1; ; untried--) {
      next = (next + 1) % addresses.size();
      try {
        return builder(addresses.get(next)).build();
      } catch (IgniteException e) {
        if (untried == 0) {
          throw new StoreException("Cannot reach Ignite at " + String.join(",", addresses), e);
        }
      }
    }
  }

  private static IgniteClient.Builder builder(String address) {
    IgniteClient.Builder builder =
        IgniteClient.builder()
            .addresses(address)
            .operationTimeout(OPERATION_MILLIS)
            .heartbeatInterval(HEARTBEAT_MILLIS);
    String user = System.getenv("ORRERY_IGNITE_USER");
    if (user != null) {
      String password = System.getenv("ORRERY_IGNITE_PASSWORD");
      builder.authenticator(BasicAuthenticator.builder().username(user).password(password).build());
    }
    return builder;
  }

  /** Gives up on the node behind a failed call, if it is the connection that failed. */
  void noteFailure(Rows used, Throwable failure) {
    boolean isLost =
        Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
            .anyMatch(
                cause ->
                    cause instanceof IgniteClientConnectionException
                        || cause instanceof TimeoutException);
    if (isLost) {
      disconnect(used);
    }
  }

  private synchronized void disconnect(@Nullable Rows used) {
    if (used != null && used.equals(rows)) {
      rows = null;
      used.close();
    }
  }

  @Override
  public void close() {
    disconnect(rows);
  }
}
