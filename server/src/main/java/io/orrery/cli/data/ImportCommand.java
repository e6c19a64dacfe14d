package io.orrery.cli.data;

import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.ContainerCommand;
import io.orrery.cli.common.FileOptions;
import io.orrery.cli.common.Progress;
import io.orrery.cli.common.Text;
import io.orrery.client.ClientException;
import io.orrery.client.ContainerClient;
import io.orrery.files.FileItem;
import io.orrery.files.ItemFiles;
import io.orrery.files.ItemIds;
import io.orrery.files.Problem;
import io.orrery.model.JsonObject;
import io.orrery.model.PropertyPath;
import io.orrery.model.RequestException;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code orrery import}. */
@Command(name = "import", description = "Load JSON, JSON Lines or CSV files into a container.")
public final class ImportCommand extends ContainerCommand {
  private static final KeyDefinition DEFAULT_KEY = KeyDefinition.of(List.of(PropertyPath.ID));

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FILE",
      description = "Files, gzipped or not, or - for standard input.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--partition-key",
      paramLabel = "/a,/b",
      description = "The key of a new container, with up to three levels. Default: /id.")
  private @Nullable KeyDefinition wantedKey;

  @Option(names = "--throughput", paramLabel = "RU", description = "The RU/s of a new container.")
  private @Nullable Integer throughput;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "The physical partitions of a new container. Default: as its RU/s need.")
  private @Nullable Integer partitions;

  @Option(names = "--replace", description = "Overwrite items that have the same id and key.")
  private boolean replace;

  @Mixin private BudgetOption budget = new BudgetOption();
  @Mixin private FileOptions fileOptions = new FileOptions();

  @Override
  protected int run(ContainerClient container) throws IOException {
    Optional<KeyDefinition> existing = container.key();
    KeyDefinition key = existing.orElse(Objects.requireNonNullElse(wantedKey, DEFAULT_KEY));
    requireWanted(key, container);
    try (ItemFiles files = fileOptions.open(paths, err())) {
      KeyCheck.require(key, files);
      if (existing.isEmpty()) {
        key = create(container, key);
      } else if (throughput != null || partitions != null) {
        note("%s exists, and keeps its throughput and partitions.", container.name());
      }
      return load(files, container, key);
    }
  }

  private void requireWanted(KeyDefinition actual, ContainerClient container) {
    if (wantedKey != null && !wantedKey.paths().equals(actual.paths())) {
      throw new CommandException(
          "%s has the partition key %s, not %s, and a key cannot be changed. Import into another"
              + " container, or leave out --partition-key.",
          container.name(), actual, wantedKey);
    }
  }

  /** Creates the container, and returns its key, which another import may just have chosen. */
  private KeyDefinition create(ContainerClient container, KeyDefinition key) {
    container.client().createDatabase(container.name().database(), new Headers());
    Headers options =
        new Headers()
            .set(Header.OFFER_THROUGHPUT, Objects.toString(throughput, null))
            .set(Header.INITIAL_PARTITIONS, Objects.toString(partitions, null));
    if (container.create(key, options)) {
      note(
          "Created %s with the partition key %s and %s.",
          container.name(), key, Text.count(container.ranges().size(), "physical partition"));
      return key;
    }
    KeyDefinition actual = container.key().orElse(key);
    requireWanted(actual, container);
    return actual;
  }

  private int load(ItemFiles files, ContainerClient container, KeyDefinition key)
      throws IOException {
    Progress progress = Progress.ofBytes(err(), "Importing", files.totalBytes());
    var tally = new ImportTally(key, progress::println);
    var sender = new ItemSender(container, budget.headers(), replace, tally);
    try (progress) {
      files.read(new Loader(key, sender, tally, progress));
      sender.finish();
    } catch (ClientException e) {
      throw new CommandException(
          "%s The import stopped after %s. Running it again is safe.",
          String.valueOf(e.getMessage()), Text.count(tally.summary().imported(), "item"));
    }
    ImportTally.Summary summary = tally.summary();
    if (json()) {
      printJson(summary);
    } else {
      String items = Text.count(summary.imported(), "item");
      out().println(Text.printable("Imported " + items + " into " + container.name() + "."));
    }
    tally.remarks().forEach(remark -> note("%s", remark));
    return summary.failed() == 0 ? SUCCESS : FAILURE;
  }

  private record Loader(KeyDefinition key, ItemSender sender, ImportTally tally, Progress bar)
      implements ItemFiles.Visitor {

    @Override
    public boolean item(FileItem item) {
      JsonObject json = SystemProperties.strip(ItemIds.withId(item));
      try {
        // An overlong key is refused here, since it would not fit in the request's headers.
        PartitionKey itsKey = key.locate(key.keyOf(json)).value();
        tally.read(item.json(), itsKey);
        sender.send(itsKey, json, item.location());
      } catch (RequestException unfitKey) {
        tally.failed(item.location(), unfitKey.getMessage());
      }
      return true;
    }

    @Override
    public void problem(Problem problem) {
      tally.failed(problem.location(), problem.reason());
    }

    @Override
    public void progress(long bytesRead) {
      bar.update(bytesRead);
    }
  }
}
