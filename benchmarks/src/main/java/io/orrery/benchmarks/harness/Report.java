package io.orrery.benchmarks.harness;

import java.util.ArrayList;
import java.util.List;

/** One benchmark's figures, as a Markdown table. */
public final class Report {
  private static final String HEAD =
      """
      | Measure | Orrery | Compared with | Ratio | Target |
      |---|--:|--:|--:|---|
      """;

  private String page = "performance.md";
  private String title;
  private final List<String> rows = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  public Report(String name) {
    this.title = name;
  }

  /** Gives the figures a section of another page in {@code docs} than that of all the others. */
  public void moveTo(String otherPage, String section) {
    page = otherPage;
    title = section;
  }

  String page() {
    return page;
  }

  /** Says what the figures were taken on. */
  public static String preamble(boolean quick) {
    return "Java %s, %s on %s, %d cores shared with the load.%s%n"
        .formatted(
            System.getProperty("java.version"),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            Runtime.getRuntime().availableProcessors(),
            quick ? " **Toy sizes: do not quote these figures.**" : "");
  }

  /** Adds a figure that stands alone. */
  public void figure(String measure, Figure figure, Target target) {
    add(measure, figure.toString(), "", "", target.verdictOn(figure));
  }

  /** Adds two figures of one run. The target is for the first divided by the second. */
  public void ratio(String measure, Figure ours, String otherName, Figure other, Target target) {
    var ratio = new Figure(ours.value() / other.value(), "x");
    String compared = other + " (" + otherName + ")";
    add(measure, ours.toString(), compared, ratio.toString(), target.verdictOn(ratio));
  }

  /** Adds a sentence under the table, such as the sizes used. */
  public void note(String sentence) {
    notes.add(sentence);
  }

  private void add(String... cells) {
    String row = "| " + String.join(" | ", cells) + " |\n";
    System.err.print("  " + row);
    rows.add(row);
  }

  String heading() {
    return "## " + title + "\n\n";
  }

  public String toMarkdown() {
    String under = notes.isEmpty() ? "" : "\n" + String.join(" ", notes) + "\n";
    return heading() + HEAD + String.join("", rows) + under;
  }
}
