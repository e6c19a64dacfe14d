package io.orrery.cli.common;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** A client command whose first parameter names a container. */
public abstract class ContainerCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "DB/CONTAINER", description = "The container.")
  private @Nullable ContainerName name;

  @Override
  protected final int run(OrreryClient client) throws IOException, InterruptedException {
    return run(client.container(Objects.requireNonNull(name)));
  }

  /** Does the command's work and returns its exit code. The container may not exist. */
  protected abstract int run(ContainerClient container) throws IOException, InterruptedException;
}
