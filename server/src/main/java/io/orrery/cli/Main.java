package io.orrery.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.cli.advice.AdviseCommand;
import io.orrery.cli.advice.CheckCommand;
import io.orrery.cli.advice.LoadCommand;
import io.orrery.cli.advice.RecordingCommand;
import io.orrery.cli.backup.BackupCommand;
import io.orrery.cli.backup.RestoreCommand;
import io.orrery.cli.backup.VerifyCommand;
import io.orrery.cli.cluster.ClusterCommand;
import io.orrery.cli.common.Execution;
import io.orrery.cli.data.ExportCommand;
import io.orrery.cli.data.ImportCommand;
import io.orrery.cli.data.QueryCommand;
import io.orrery.cli.diagnose.DiagnoseCommand;
import io.orrery.cli.diagnose.LogsCommand;
import io.orrery.cli.jobs.CopyCommand;
import io.orrery.cli.jobs.IndexCommand;
import io.orrery.cli.jobs.JobsCommand;
import io.orrery.cli.partitions.DemoCommand;
import io.orrery.cli.partitions.MergeCommand;
import io.orrery.cli.partitions.PartitionsCommand;
import io.orrery.cli.partitions.RedistributeCommand;
import io.orrery.cli.partitions.SplitCommand;
import io.orrery.cli.partitions.ThroughputCommand;
import io.orrery.cli.serve.ServeCommand;
import io.orrery.server.Preloading;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code orrery} command. It exits 0 on success, 1 on failure and 2 on wrong usage. */
@Command(
    name = "orrery",
    description = "A database that speaks Azure Cosmos DB's NoSQL protocol, with real partitions.",
    versionProvider = Main.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nRun 'orrery COMMAND --help' for a command's options.")
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private Main() {}

  /** The commands, in the order of the help. A lambda, unlike {@code ::new}, loads no class. */
  private static Map<String, Supplier<Object>> commands() {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("serve", () -> new ServeCommand());
    commands.put("import", () -> new ImportCommand());
    commands.put("export", () -> new ExportCommand());
    commands.put("query", () -> new QueryCommand());
    commands.put("partitions", () -> new PartitionsCommand());
    commands.put("throughput", () -> new ThroughputCommand());
    commands.put("split", () -> new SplitCommand());
    commands.put("merge", () -> new MergeCommand());
    commands.put("redistribute", () -> new RedistributeCommand());
    commands.put("copy", () -> new CopyCommand());
    commands.put("index", () -> new IndexCommand());
    commands.put("jobs", () -> new JobsCommand());
    commands.put("advise", () -> new AdviseCommand());
    commands.put("check", () -> new CheckCommand());
    commands.put("load", () -> new LoadCommand());
    commands.put("recording", () -> new RecordingCommand());
    commands.put("diagnose", () -> new DiagnoseCommand());
    commands.put("logs", () -> new LogsCommand());
    commands.put("backup", () -> new BackupCommand());
    commands.put("restore", () -> new RestoreCommand());
    commands.put("verify", () -> new VerifyCommand());
    commands.put("cluster", () -> new ClusterCommand());
    commands.put("demo", () -> new DemoCommand());
    commands.put("completion", () -> new CompletionCommand());
    return commands;
  }

  public static void main(String[] args) {
    if (args.length > 0 && args[0].equals("serve")) {
      Preloading.start();
    }
    // Not System.out, which hides a closed pipe and writes JSON in the locale's encoding.
    var out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    var err = new PrintWriter(System.err, true, UTF_8);
    System.exit(run(out, err, args));
  }

  /** Reflecting on a command is slow, so the others are left out when one is named. */
  static CommandLine commandLine(@Nullable String named) {
    var line = new CommandLine(new Main());
    Map<String, Supplier<Object>> commands = commands();
    if (commands.containsKey(named)) {
      commands.keySet().removeIf(name -> !name.equals(named));
    }
    commands.forEach((name, command) -> line.addSubcommand(name, command.get()));

    return line;
  }

  /** Runs a command and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    return Execution.run(commandLine(args.length > 0 ? args[0] : null), out, err, args);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"Orrery " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
