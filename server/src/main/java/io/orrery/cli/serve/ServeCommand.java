package io.orrery.cli.serve;

import io.orrery.cli.common.BaseCommand;
import io.orrery.cli.serve.emulator.EmulatorArguments;
import io.orrery.cli.serve.emulator.EmulatorPreprocessor;
import io.orrery.cli.serve.init.InitialData;
import io.orrery.client.ClientSettings;
import io.orrery.client.OrreryClient;
import io.orrery.engine.EngineSettings;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.AccountKey;
import io.orrery.server.ClusterSettings;
import io.orrery.server.OrreryServer;
import io.orrery.server.Preloading;
import io.orrery.server.ServerSettings;
import io.orrery.store.DataDirectory;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the server until the process is told to stop. */
@Command(
    name = "serve",
    description = "Start the database.",
    preprocessor = EmulatorPreprocessor.class,
    footer = "%nThe flags and variables of Microsoft's emulators work too: see docs/emulator.md.")
public final class ServeCommand extends BaseCommand {
  @Option(
      names = "--port",
      paramLabel = "PORT",
      converter = ExposureOptions.Port.class,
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
      names = "--init",
      paramLabel = "DIR",
      description = "Load this folder of initial data first, if the server has no data yet.")
  @Nullable Path init;

  @Mixin AccessOptions access = new AccessOptions();
  @Mixin ExposureOptions exposure = new ExposureOptions();
  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin ClusterOptions cluster = new ClusterOptions();

  @Option(
      names = EmulatorArguments.CONTAINER,
      description =
          "Take the container image's defaults: every address, even with the well-known key,"
              + " --data /data, --health-port 8080 and --throttle never.")
  boolean container;

  @Option(
      names = EmulatorArguments.NO_VARIABLES,
      description = "Ignore the emulators' environment variables, such as PORT.")
  boolean noEmulatorVariables;

  @Option(
      names = "--stop-at-eof",
      description = "Stop when standard input closes, and so with the process that started it.")
  boolean stopAtEof;

  @Option(names = "--no-recording", description = "Do not record operations for the advisor.")
  boolean noRecording;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Preloading.await();
    ServerSettings settings = settings();
    OrreryServer server = OrreryServer.start(settings, Clock.systemUTC(), loading(settings));
    server.recorder().setEnabled(!noRecording);
    Runtime.getRuntime().addShutdownHook(new Thread(server::close, "orrery-stop"));
    exposure.exportCertificate(server);
    ReadyBanner.print(server, out());
    if (stopAtEof) {
      System.in.transferTo(OutputStream.nullOutputStream());
    } else {
      new CountDownLatch(1).await();
    }
    return SUCCESS;
  }

  private OrreryServer.@Nullable Preparation loading(ServerSettings settings) {
    Path folder = init;
    if (folder == null) {
      return null;
    }
    return endpoint -> {
      try (var client = new OrreryClient(ClientSettings.of(endpoint, settings.key()))) {
        new InitialData(folder, client, err()).load(settings.data());
      }
    };
  }

  private ServerSettings settings() throws IOException {
    AccountKey key = access.accountKey();
    InetSocketAddress address = address();
    if (!address.getAddress().isLoopbackAddress()
        && key.isWellKnown()
        && !access.allowWellKnownKey) {
      throw wrongUsage(
          "Other machines can reach %s, and anyone can sign with the well-known key. Give an"
              + " --account-key of your own, or add --allow-well-known-key.",
          host);
    }
    return new ServerSettings(
        address,
        dataDirectory(),
        key,
        engineSettings(),
        access.credentials(),
        exposure.toExposure(),
        clusterSettings(address));
  }

  private @Nullable ClusterSettings clusterSettings(InetSocketAddress address) throws IOException {
    if (cluster.ignite.isEmpty()) {
      return null;
    }
    if (init != null || access.credentials().testControls()) {
      throw wrongUsage("--init and --test-controls are for a single server, not for --cluster.");
    }
    if (cluster.advertised == null && address.getAddress().isAnyLocalAddress()) {
      throw wrongUsage("Other nodes cannot reach this one at %s. Add --advertise HOST:PORT.", host);
    }
    return ClusterSettings.onIgnite(cluster.ignite, cluster.advertised);
  }

  private InetSocketAddress address() {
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
    Path usual = DataDirectory.usualPath();
    if (!cluster.ignite.isEmpty()) {
      usual = usual.resolveSibling("node-" + port);
    }
    return (data != null ? data : usual).toAbsolutePath().normalize();
  }

  private EngineSettings engineSettings() {
    try {
      return engine.toSettings();
    } catch (RequestException e) {
      throw wrongUsage("%s", e.getMessage());
    }
  }
}
