package io.orrery.cli.common;

import java.io.PrintWriter;
import org.apache.commons.text.WordUtils;

/** Prints sentences, which may hold users' text, in lines that are easy to read. */
public final class Paragraph {
  private static final int WIDTH = 100;

  private Paragraph() {}

  public static void print(PrintWriter out, String text) {
    print(out, "", text);
  }

  /** Later lines are indented as far as the lead of the first. */
  public static void print(PrintWriter out, String lead, String text) {
    String lineBreak = System.lineSeparator() + " ".repeat(lead.length());
    out.println(
        lead + WordUtils.wrap(Text.printable(text), WIDTH - lead.length(), lineBreak, false));
  }
}
