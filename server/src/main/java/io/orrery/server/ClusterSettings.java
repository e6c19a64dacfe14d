package io.orrery.server;

import io.orrery.cluster.ClusterStores;
import io.orrery.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a server takes part in a cluster.
 *
 * @param store connects to the store that the nodes share
 * @param advertised the host and port at which others reach it; null for where it listens
 * @param beat how often it shows that it lives
 */
public record ClusterSettings(Supplier<Store> store, @Nullable String advertised, Duration beat) {
  public static ClusterSettings onIgnite(List<String> addresses, @Nullable String advertised) {
    return new ClusterSettings(
        () -> ClusterStores.connect(addresses), advertised, Duration.ofMillis(700));
  }
}
