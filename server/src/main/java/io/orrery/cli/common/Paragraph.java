package io.orrery.cli.common;

import java.io.PrintWriter;
import org.apache.commons.text.WordUtils;

/** Prints sentences, which may hold users' text, in lines that are easy to read. */
public final class Paragraph {
  private static final int WIDTH = 100;

  private Paragraph() {}

  public static void print(PrintWriter out, String text) {
    out.println(WordUtils.wrap(Text.printable(text), WIDTH));
  }

  /** Prints an entry of a list. */
  public static void printItem(PrintWriter out, String text) {
    out.println(
        "- "
            + WordUtils.wrap(
                Text.printable(text), WIDTH - 2, System.lineSeparator() + "  ", false));
  }
}
