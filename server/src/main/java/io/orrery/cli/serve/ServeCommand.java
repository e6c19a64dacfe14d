package io.orrery.cli.serve;

import io.orrery.cli.common.BaseCommand;
import io.orrery.engine.EngineSettings;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.AccountKey;
import io.orrery.server.OrreryServer;
import io.orrery.server.ServerSettings;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the server until the process is told to stop. */
@Command(name = "serve", description = "Start the database.")
public final class ServeCommand extends BaseCommand {
  private static final int MAX_PORT = 65_535;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port for both TLS and plain HTTP (default 8081; 0 for any free one).")
  int port = 8081;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "The address to listen on (default 127.0.0.1).")
  String host = "127.0.0.1";

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where to keep the data (default ~/.orrery/data).")
  @Nullable Path data;

  @Option(names = "--in-memory", description = "Keep nothing on disk.")
  boolean inMemory;

  @Option(
      names = "--account-key",
      paramLabel = "KEY",
      defaultValue = "${env:ORRERY_ACCOUNT_KEY}",
      description =
          "The base64 key that signs requests (default: ORRERY_ACCOUNT_KEY, else the emulators'"
              + " well-known key).")
  @Nullable AccountKey key;

  @Option(
      names = "--allow-well-known-key",
      description = "Accept the well-known key on an address that other machines can reach.")
  boolean allowWellKnownKey;

  @Option(
      names = "--metrics-token",
      paramLabel = "TOKEN",
      defaultValue = "${env:ORRERY_METRICS_TOKEN}",
      description =
          "A bearer token that may read /_orrery/metrics (default: ORRERY_METRICS_TOKEN).")
  @Nullable String metricsToken;

  @Mixin EngineOptions engine = new EngineOptions();

  @Override
  public Integer call() throws InterruptedException {
    OrreryServer server = OrreryServer.start(settings());
    Runtime.getRuntime().addShutdownHook(new Thread(server::close, "orrery-stop"));
    ReadyBanner.print(server, out());
    new CountDownLatch(1).await();
    return SUCCESS;
  }

  private ServerSettings settings() {
    AccountKey accountKey = key != null ? key : AccountKey.wellKnown();
    InetSocketAddress address = address();
    if (!address.getAddress().isLoopbackAddress()
        && accountKey.isWellKnown()
        && !allowWellKnownKey) {
      throw wrongUsage(
          "Other machines can reach %s, and anyone can sign with the well-known key. Give an"
              + " --account-key of your own, or add --allow-well-known-key.",
          host);
    }
    return new ServerSettings(address, dataDirectory(), accountKey, engineSettings(), metricsToken);
  }

  private InetSocketAddress address() {
    if (port < 0 || port > MAX_PORT) {
      throw wrongUsage("--port must be from 0 to %d.", MAX_PORT);
    }
    var address = new InetSocketAddress(host, port);
    if (address.isUnresolved()) {
      throw wrongUsage("--host %s is not a known address.", host);
    }
    return address;
  }

  private @Nullable Path dataDirectory() {
    if (inMemory && data != null) {
      throw wrongUsage("Give --data or --in-memory, not both.");
    }
    if (inMemory) {
      return null;
    }
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return (data != null ? data : Path.of(home, ".orrery", "data")).toAbsolutePath().normalize();
  }

  private EngineSettings engineSettings() {
    try {
      return engine.toSettings();
    } catch (RequestException e) {
      throw wrongUsage("%s", e.getMessage());
    }
  }
}
