package io.orrery.benchmarks;

import io.github.classgraph.ClassGraph;
import io.github.classgraph.ScanResult;
import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.PerformancePage;
import io.orrery.benchmarks.harness.Report;
import io.orrery.benchmarks.harness.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs benchmarks. It exits 1 if one fails or gets a wrong answer, but not for a missed target. */
@Command(name = "benchmarks/run", description = "Time Orrery, and print the figures as Markdown.")
public final class Benchmarks implements Callable<Integer> {
  @Parameters(paramLabel = "NAME", description = "The benchmarks to run. Default: all.")
  List<String> names = new ArrayList<>();

  @Option(names = "--quick", description = "Use toy sizes, to see that the benchmarks work.")
  boolean quick;

  @Option(names = "--seconds", description = "How long to keep up each load.")
  @Nullable Integer seconds;

  @Option(names = "--write", description = "Put the figures in the docs too.")
  boolean write;

  @Option(names = "--list", description = "Name the benchmarks.")
  boolean list;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    Runtime.getRuntime().addShutdownHook(new Thread(Benchmarks::stopChildren));
    System.exit(new CommandLine(new Benchmarks()).execute(args));
  }

  private static void stopChildren() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public Integer call() {
    Map<String, Class<? extends Benchmark>> known = discover();
    if (list || !known.keySet().containsAll(names)) {
      System.out.println("The benchmarks are: " + String.join(", ", known.keySet()));
      return list ? ExitCode.OK : ExitCode.USAGE;
    }
    System.out.println(Report.preamble(quick));
    boolean allRan = true;
    for (String name : names.isEmpty() ? known.keySet() : names) {
      allRan &= run(name, Objects.requireNonNull(known.get(name)));
    }
    return allRan ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private boolean run(String name, Class<? extends Benchmark> type) {
    System.err.println("Running " + name + "...");
    var report = new Report(name);
    try (var run = new Run(report, quick, seconds == null ? null : Duration.ofSeconds(seconds))) {
      type.getConstructor().newInstance().run(run);
      if (seconds != null) {
        report.note("Run with `--seconds %d`.".formatted(seconds));
      }
      if (write && !quick) {
        PerformancePage.update(report);
      }
      return true;
    } catch (Exception e) {
      report.note("**Failed:** " + e);
      System.getLogger(name).log(System.Logger.Level.ERROR, "The benchmark failed", e);
      return false;
    } finally {
      System.out.println(report.toMarkdown());
    }
  }

  /** The benchmarks by name: {@code PointReads} is {@code point-reads}. */
  private static Map<String, Class<? extends Benchmark>> discover() {
    Map<String, Class<? extends Benchmark>> found = new TreeMap<>();
    try (ScanResult scan =
        new ClassGraph().acceptPackages(Benchmarks.class.getPackageName()).scan()) {
      for (var type : scan.getClassesImplementing(Benchmark.class).loadClasses(Benchmark.class)) {
        String name = type.getSimpleName().replaceAll("(?<=.)(?=[A-Z])", "-");
        found.put(name.toLowerCase(Locale.ROOT), type);
      }
    }
    return found;
  }
}
