package io.orrery.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.client.ClientSettings;
import io.orrery.client.OrreryClient;
import io.orrery.model.JsonRecords;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** A command that talks to a server. */
public abstract class ClientCommand extends BaseCommand {
  @Mixin private ClientOptions options = new ClientOptions();

  @Override
  public final Integer call() throws IOException, InterruptedException {
    try (var client = new OrreryClient(adjust(options.settings()))) {
      return run(client);
    }
  }

  /** Does the command's work and returns its exit code. */
  protected abstract int run(OrreryClient client) throws IOException, InterruptedException;

  /** Override this for other connection counts, timeouts or retries. */
  protected ClientSettings adjust(ClientSettings settings) {
    return settings;
  }

  /** Whether {@code --json} was given. */
  protected final boolean json() {
    return options.json();
  }

  /** Prints a record, or a list of them, as one line of JSON. */
  protected final void printJson(Object result) {
    out().println(new String(JsonRecords.toBytes(result), UTF_8));
  }
}
