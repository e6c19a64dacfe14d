package io.orrery.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a golden file. Its cases are parted by blank lines, and lines that start with # are
 * comments. A case is a command line, its input, a line of four dashes, and what is expected.
 */
final class GoldenFile {
  private GoldenFile() {}

  record Case(
      String place, String command, String options, List<String> input, List<String> expected) {}

  static List<Case> read(Path file) throws IOException {
    List<Case> cases = new ArrayList<>();
    List<String> block = new ArrayList<>();
    List<String> lines = new ArrayList<>(Files.readAllLines(file));
    lines.add("");
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.isEmpty() && !block.isEmpty()) {
        cases.add(parse(file.getFileName() + ":" + (i + 1 - block.size()), List.copyOf(block)));
        block.clear();
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        block.add(line);
      }
    }
    return cases;
  }

  private static Case parse(String place, List<String> block) {
    String[] head = (block.get(0) + " ").split(" ", 2);
    int dashes = block.contains("----") ? block.indexOf("----") : block.size();
    return new Case(
        place,
        head[0],
        head[1].strip(),
        block.subList(1, dashes),
        block.subList(Math.min(dashes + 1, block.size()), block.size()));
  }
}
