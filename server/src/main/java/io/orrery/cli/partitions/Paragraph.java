package io.orrery.cli.partitions;

import io.orrery.cli.common.Text;
import java.io.PrintWriter;
import org.apache.commons.text.WordUtils;

/** Prints sentences, which may hold users' text, in lines that are easy to read. */
final class Paragraph {
  private static final int WIDTH = 100;

  private Paragraph() {}

  static void print(PrintWriter out, String text) {
    out.println(WordUtils.wrap(Text.printable(text), WIDTH));
  }
}
