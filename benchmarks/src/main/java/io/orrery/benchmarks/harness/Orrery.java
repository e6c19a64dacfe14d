package io.orrery.benchmarks.harness;

import io.orrery.api.query.IndexStatus;
import io.orrery.client.ClientSettings;
import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.client.Pages;
import io.orrery.client.Reply;
import io.orrery.model.JsonNumber;
import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Headers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** Orrery, started by {@code ./orrery} and so with the JVM options that users get. */
public final class Orrery extends Server {
  private final String jvmOptions;
  private final List<String> flags;
  private final OrreryClient client;

  Orrery(Path directory, String jvmOptions, List<String> flags) throws IOException {
    super(directory);
    this.jvmOptions = jvmOptions;
    this.flags = flags;
    this.client = new OrreryClient(ClientSettings.of(endpoint(), AccountKey.wellKnown()));
  }

  /** The launcher with these arguments, for {@link Processes#output}. */
  public static ProcessBuilder launcher(String... arguments) {
    var command = new ProcessBuilder(Run.ROOT.resolve("orrery").toString());
    command.command().addAll(List.of(arguments));
    command.environment().remove("ORRERY_ACCOUNT_KEY");
    return command;
  }

  @Override
  ProcessBuilder command() {
    ProcessBuilder command = launcher("serve", "--port", Integer.toString(endpoint().getPort()));
    if (!flags.contains("--in-memory")) {
      command.command().addAll(List.of("--data", data().toString()));
    }
    command.command().add("--no-emulator-variables");
    command.command().addAll(flags);
    String forServers = System.getenv().getOrDefault("BENCHMARK_SERVER_OPTS", "");
    command.environment().put("ORRERY_JAVA_OPTS", forServers + " " + jvmOptions);
    return command;
  }

  public Path data() {
    return directory().resolve("data");
  }

  public OrreryClient client() {
    return client;
  }

  public IndexStatus indexStatus(ContainerName container) {
    return client.get(container.orreryPath("index"), IndexStatus.class);
  }

  /** Waits until a container, which must be large enough to have an index, has a settled one. */
  public void awaitIndex(ContainerName container) {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(5));
    while (!indexStatus(container).settled()) {
      Run.require(Instant.now().isBefore(deadline), "%s has no current index.", container);
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
  }

  public long count(ContainerName container) {
    Pages pages = client.container(container).query("SELECT VALUE COUNT(1) FROM c", new Headers());
    return ((JsonNumber) pages.documents().get(0)).longValue();
  }

  /** Runs a client command, such as {@code import}, against this server, and returns its output. */
  public String cli(String... arguments) throws IOException {
    List<String> all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("--endpoint", endpoint().toString()));
    return Processes.output(launcher(all.toArray(String[]::new)));
  }

  @Override
  public CompletableFuture<Reply> send(Request request) {
    return client.send(request.verb(), request.path(), request.headers(), request.body());
  }

  @Override
  public void close() {
    client.close();
    super.close();
  }
}
