package io.orrery.server;

import io.orrery.engine.EngineSettings;
import io.orrery.model.protocol.AccountKey;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How to run a server.
 *
 * @param address where to listen; port 0 takes any free one
 * @param data the data directory; null to keep everything in memory
 * @param metricsToken the bearer token that may read the metrics; null to need a signature
 */
public record ServerSettings(
    InetSocketAddress address,
    @Nullable Path data,
    AccountKey key,
    EngineSettings engine,
    @Nullable String metricsToken) {

  /** A throwaway server: in memory, on a free loopback port, with the well-known key. */
  public static ServerSettings throwaway() {
    var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    return new ServerSettings(anyPort, null, AccountKey.wellKnown(), EngineSettings.DEFAULT, null);
  }

  public ServerSettings withData(Path directory) {
    return new ServerSettings(address, directory, key, engine, metricsToken);
  }

  public ServerSettings withKey(AccountKey newKey) {
    return new ServerSettings(address, data, newKey, engine, metricsToken);
  }

  public ServerSettings withEngine(EngineSettings newEngine) {
    return new ServerSettings(address, data, key, newEngine, metricsToken);
  }

  public ServerSettings withMetricsToken(String token) {
    return new ServerSettings(address, data, key, engine, token);
  }
}
