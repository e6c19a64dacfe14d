package io.orrery.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code docs/performance.md}: an introduction, then a section for each benchmark. */
public final class PerformancePage {
  private static final Path FILE = Run.ROOT.resolve("docs/performance.md");

  private PerformancePage() {}

  /** Puts a benchmark's section in place of its former one, or else last. */
  public static void update(Report report) throws IOException {
    List<String> sections = new ArrayList<>(List.of(Files.readString(FILE).split("\n(?=## )", -1)));
    String section = report.toMarkdown();
    sections.replaceAll(old -> old.startsWith(report.heading()) ? section : old);
    if (!sections.contains(section)) {
      sections.add(section);
    }
    Files.writeString(FILE, String.join("\n", sections));
  }
}
