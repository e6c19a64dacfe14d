package io.orrery.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A page of the docs that has a section for a benchmark. */
public final class PerformancePage {

  private PerformancePage() {}

  /** Puts a benchmark's section in place of its former one, or else last. */
  public static void update(Report report) throws IOException {
    Path file = Run.ROOT.resolve("docs").resolve(report.page());
    List<String> sections = new ArrayList<>(List.of(Files.readString(file).split("\n(?=## )", -1)));
    String section = report.toMarkdown();
    sections.replaceAll(old -> old.startsWith(report.heading()) ? section : old);
    if (!sections.contains(section)) {
      sections.add(section);
    }
    Files.writeString(file, String.join("\n", sections));
  }
}
