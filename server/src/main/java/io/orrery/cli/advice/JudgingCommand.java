package io.orrery.cli.advice;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.advisor.Advisor;
import io.orrery.advisor.Origin;
import io.orrery.advisor.Question;
import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.AdviceRequest;
import io.orrery.cli.common.BaseCommand;
import io.orrery.cli.common.ClientOptions;
import io.orrery.cli.common.FileOptions;
import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.files.ItemFiles;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonRecords;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.Price;
import io.orrery.workload.Workload;
import io.orrery.workload.sample.ItemSupply;
import io.orrery.workload.traffic.Keying;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that judges keys on files, with no server, or on a container. */
abstract class JudgingCommand extends BaseCommand {
  private static final Pattern CONTAINER =
      Pattern.compile("(?i)(?!.*\\.(?:jsonl?|ndjson|[ct]sv|gz|txt)$)[^/]+/[^/]+");

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE|DB/CONTAINER",
      description = "Files of items, as import reads them, or one container.")
  private List<String> targets = new ArrayList<>();

  @Option(
      names = "--partition-key",
      paramLabel = "/a,/b",
      description = "The key that the items of the files have now.")
  private @Nullable KeyDefinition presentKey;

  @Mixin private WorkloadOptions workload = new WorkloadOptions();

  @Option(names = "--skip-bad", description = "Leave out the parts of files that are not items.")
  private boolean skipBad;

  @Mixin private FileOptions fileOptions = new FileOptions();
  @Mixin private ClientOptions clientOptions = new ClientOptions();

  /** What is asked, beyond the options that all these commands share. */
  record Brief(List<Keying> candidates, boolean search, Price price) {}

  /**
   * The items that were judged and their container's definition, fetched only if they are wanted.
   */
  record Evidence(Supplier<ItemSupply> items, Supplier<JsonObject> definition) {}

  abstract Brief brief() throws IOException;

  abstract int conclude(Advice advice, Evidence evidence) throws IOException;

  @Override
  public final Integer call() throws IOException {
    return isContainer() ? onContainer() : onFiles();
  }

  private boolean isContainer() {
    String first = targets.get(0);
    return targets.size() == 1
        && CONTAINER.matcher(first).matches()
        && !Files.exists(Path.of(first));
  }

  private int onFiles() throws IOException {
    Brief brief = brief();
    if (!brief.search() && brief.candidates().isEmpty() && presentKey == null) {
      throw wrongUsage("Files do not say what their key is. Give it with --partition-key.");
    }
    Workload stated = workload.workload();
    try (ItemFiles files = fileOptions.open(targets.stream().map(Path::of).toList(), err())) {
      var items = new FileItems(files, skipBad, err());
      LocalDate today = LocalDate.now(ZoneId.systemDefault());
      var question =
          new Question(
              items,
              stated,
              false,
              Origin.files(presentKey),
              brief.candidates(),
              brief.search(),
              brief.price(),
              today);
      return conclude(
          new Advisor(question).advise(), new Evidence(() -> items, () -> JsonObject.EMPTY));
    }
  }

  private int onContainer() throws IOException {
    if (presentKey != null) {
      throw wrongUsage(
          "There is no file %s, and a container knows its own key. Leave out --partition-key.",
          targets.get(0));
    }
    Brief brief = brief();
    AdviceRequest request = workload.request(brief.candidates(), brief.search(), brief.price());
    try (var client = new OrreryClient(clientOptions.settings().withTimeout(Duration.ofHours(1)))) {
      var server = new ServerSide(client.container(ContainerName.parse(targets.get(0))));
      return conclude(
          server.advise(request), new Evidence(server::itemsOrRecorded, server::definition));
    }
  }

  /** Whether the workload is left to a container's recording. */
  final boolean reliesOnRecording() {
    return isContainer() && !workload.isChosen();
  }

  final boolean isRateGiven() {
    return workload.hasRate();
  }

  final boolean json() {
    return clientOptions.json();
  }

  final void printJson(Object result) {
    out().println(new String(JsonRecords.toBytes(result), UTF_8));
  }
}
