package io.orrery.server;

import io.orrery.api.auth.Credentials;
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
 * @param cluster null if it has its store to itself
 */
public record ServerSettings(
    InetSocketAddress address,
    @Nullable Path data,
    AccountKey key,
    EngineSettings engine,
    Credentials credentials,
    Exposure exposure,
    @Nullable ClusterSettings cluster) {

  /** A throwaway server: in memory, on a free loopback port, with the well-known key. */
  public static ServerSettings throwaway() {
    var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    return new ServerSettings(
        anyPort,
        null,
        AccountKey.wellKnown(),
        EngineSettings.DEFAULT,
        Credentials.NONE,
        Exposure.DEFAULT,
        null);
  }

  public ServerSettings withData(Path directory) {
    return new ServerSettings(address, directory, key, engine, credentials, exposure, cluster);
  }

  public ServerSettings withCluster(ClusterSettings joined) {
    return new ServerSettings(address, data, key, engine, credentials, exposure, joined);
  }

  public ServerSettings withKey(AccountKey newKey) {
    return new ServerSettings(address, data, newKey, engine, credentials, exposure, cluster);
  }

  public ServerSettings withEngine(EngineSettings newEngine) {
    return new ServerSettings(address, data, key, newEngine, credentials, exposure, cluster);
  }

  public ServerSettings withCredentials(Credentials newCredentials) {
    return new ServerSettings(address, data, key, engine, newCredentials, exposure, cluster);
  }

  public ServerSettings withExposure(Exposure newExposure) {
    return new ServerSettings(address, data, key, engine, credentials, newExposure, cluster);
  }
}
