package io.orrery.cli.serve.init;

import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.Converters;
import io.orrery.cli.common.Execution;
import io.orrery.cli.common.Text;
import io.orrery.cli.data.ImportCommand;
import io.orrery.client.ClientException;
import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * Loads a folder into an empty server: its {@code .csh} scripts, and then each subfolder as a
 * database. Every step can be repeated, so a load that was cut short is simply run again.
 */
public final class InitialData {
  private static final String UNFINISHED_MARK = "init.unfinished";
  private static final String DEFINITION_SUFFIX = ".container.json";
  private static final Pattern DATA_FILE =
      Pattern.compile("(?i)(.+)\\.(?:json|jsonl|ndjson|csv|tsv)(?:\\.gz)?");

  private final Path folder;
  private final OrreryClient client;
  private final PrintWriter log;

  public InitialData(Path folder, OrreryClient client, PrintWriter log) {
    this.folder = folder;
    this.client = client;
    this.log = log;
  }

  /**
   * Loads the folder, unless the server has data already.
   *
   * @param dataDirectory the server's; null if it keeps nothing
   */
  public void load(@Nullable Path dataDirectory) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new CommandException("The initial data, %s, is not a folder.", folder);
    }
    Path mark = dataDirectory == null ? null : dataDirectory.resolve(UNFINISHED_MARK);
    if (mark == null) {
      loadAll();
    } else if (Files.exists(mark) || client.databases().isEmpty()) {
      Files.writeString(mark, "");
      loadAll();
      Files.delete(mark);
    } else {
      log.println("The server has data already, so the initial data is not loaded again.");
    }
  }

  private void loadAll() throws IOException {
    var shell = new ShellScripts(client);
    List<Path> entries = entriesOf(folder);
    for (Path entry : entries) {
      if (nameOf(entry).toLowerCase(Locale.ROOT).endsWith(".csh")) {
        shell.run(entry);
      } else if (DATA_FILE.matcher(nameOf(entry)).matches()) {
        throw new CommandException(
            "%s belongs to no database. Move it into a folder named after one.", entry);
      }
    }
    for (Path entry : entries) {
      if (Files.isDirectory(entry)) {
        loadDatabase(entry);
      }
    }
  }

  private void loadDatabase(Path directory) throws IOException {
    String database = nameOf(directory);
    client.createDatabase(database, new Headers());
    Map<String, List<Path>> filesByContainer = new TreeMap<>();
    for (Path entry : entriesOf(directory)) {
      String name = nameOf(entry);
      Matcher data = DATA_FILE.matcher(name);
      if (name.toLowerCase(Locale.ROOT).endsWith(DEFINITION_SUFFIX)) {
        String container = name.substring(0, name.length() - DEFINITION_SUFFIX.length());
        create(new ContainerName(database, container), entry);
      } else if (data.matches()) {
        filesByContainer.computeIfAbsent(data.group(1), unused -> new ArrayList<>()).add(entry);
      } else {
        log.println(Text.printable("Skipped " + entry + ", which is not a JSON or CSV file."));
      }
    }
    filesByContainer.forEach(
        (container, files) -> importInto(new ContainerName(database, container), files));
  }

  /** The definition is Cosmos DB's, except that the key may be just its paths. */
  private void create(ContainerName name, Path file) throws IOException {
    try {
      JsonObject given = Json.parseObject(Files.readAllBytes(file));
      JsonObject.Builder definition = given.toBuilder().remove("throughput");
      if (given.get("partitionKey") instanceof JsonString paths) {
        definition.put("partitionKey", Converters.keyDefinition(paths.value()).toJson());
      }
      var options = new Headers();
      given.integer("throughput").ifPresent(ru -> options.set(Header.OFFER_THROUGHPUT, ru));
      client.container(name).create(definition.build(), options);
    } catch (RequestException | ClientException | IllegalArgumentException e) {
      throw new CommandException("%s: %s", file, String.valueOf(e.getMessage()));
    }
  }

  private void importInto(ContainerName name, List<Path> files) {
    List<String> arguments = new ArrayList<>(List.of("--replace"));
    arguments.addAll(List.of("--endpoint", client.settings().endpoint().toString()));
    arguments.addAll(List.of("--account-key", client.settings().key().reveal()));
    arguments.addAll(List.of("--", name.toString()));
    files.forEach(file -> arguments.add(file.toString()));
    if (Execution.run(
            new CommandLine(new ImportCommand()), log, log, arguments.toArray(String[]::new))
        != 0) {
      throw new CommandException("The initial data of %s could not all be loaded.", name);
    }
  }

  /** In alphabetical order, without hidden files. */
  private static List<Path> entriesOf(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.filter(entry -> !nameOf(entry).startsWith(".")).sorted().toList();
    }
  }

  private static String nameOf(Path path) {
    return String.valueOf(path.getFileName());
  }
}
