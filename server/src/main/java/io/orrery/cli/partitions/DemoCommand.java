package io.orrery.cli.partitions;

import io.orrery.cli.common.BaseCommand;
import io.orrery.cli.common.Progress;
import io.orrery.client.ClientSettings;
import io.orrery.client.OrreryClient;
import io.orrery.demo.Pace;
import io.orrery.demo.Scenario;
import io.orrery.demo.Stage;
import io.orrery.http.ConsoleFiles;
import io.orrery.server.OrreryServer;
import io.orrery.server.ServerSettings;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code orrery demo}. */
@Command(name = "demo", description = "Watch partitions at work, on a throwaway server.")
public final class DemoCommand extends BaseCommand {
  /** With few connections, writes arrive in about the order in which they were shuffled. */
  private static final int CONNECTIONS = 8;

  @Parameters(
      arity = "0..1",
      paramLabel = "SCENARIO",
      completionCandidates = Names.class,
      description = "One of ${COMPLETION-CANDIDATES}. Default: all of them.")
  private @Nullable String name;

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Scenario.all().stream().map(Scenario::name).iterator();
    }
  }

  @Override
  @SuppressWarnings("SystemConsoleNull") // Where it is never null, the launcher's word decides.
  public Integer call() throws InterruptedException {
    List<Scenario> scenarios =
        Scenario.all().stream().filter(each -> name == null || each.name().equals(name)).toList();
    if (name != null && scenarios.isEmpty()) {
      throw wrongUsage(
          "There is no scenario '%s'. Choose from %s.", name, String.join(", ", new Names()));
    }
    // The first 429 logs how to switch throttling off, which is no advice for a demo.
    System.setProperty("org.slf4j.simpleLogger.log.io.orrery.engine.metering", "error");
    ServerSettings settings = ServerSettings.throwaway();
    try (OrreryServer server = OrreryServer.start(settings);
        var client =
            new OrreryClient(
                ClientSettings.of(server.endpoint(), settings.key())
                    .withConnections(CONNECTIONS))) {
      String console = server.endpoint() + ConsoleFiles.ADDRESS;
      out().printf("Watch it in the console: %s%n%n", console);
      var terminal = new DemoTerminal(out());
      for (Scenario scenario : scenarios) {
        terminal.announce(scenario);
        scenario.play(new Stage(client, terminal, Pace.REAL_TIME));
        flushResults();
      }
      if (Progress.TERMINAL && System.console() != null) {
        out().printf("The containers are still there, at %s%nPress Ctrl+C to stop.%n", console);
        Thread.currentThread().join();
      }
    }
    return SUCCESS;
  }
}
