package io.orrery.cli.advice;

import io.orrery.cli.common.Text;
import java.io.PrintWriter;
import org.apache.commons.text.WordUtils;

/** Wraps sentences, which may hold users' text, for the terminal. */
final class Paragraphs {
  private static final int WIDTH = 100;

  private Paragraphs() {}

  /** Later lines are indented as far as the lead of the first. */
  static void print(PrintWriter out, String lead, String text) {
    String lineBreak = System.lineSeparator() + " ".repeat(lead.length());
    out.println(
        lead + WordUtils.wrap(Text.printable(text), WIDTH - lead.length(), lineBreak, false));
  }
}
