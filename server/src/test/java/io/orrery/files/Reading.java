package io.orrery.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Everything that some files give, as text: items as {@code line json}, problems likewise. */
record Reading(List<String> items, List<String> problems, List<String> notices)
    implements ItemFiles.Visitor {

  static Reading of(ReadOptions options, Path... paths) throws IOException {
    try (ItemFiles files = ItemFiles.open(List.of(paths), options)) {
      var reading = new Reading(new ArrayList<>(), new ArrayList<>(), files.notices());
      files.read(reading);
      return reading;
    }
  }

  /** The items without their lines, and with single quotes for ease of writing. */
  List<String> json() {
    return items.stream().map(item -> item.substring(item.indexOf(' ') + 1)).toList();
  }

  @Override
  public boolean item(FileItem item) {
    return items.add(item.location().line() + " " + item.json().toString().replace('"', '\''));
  }

  @Override
  public void problem(Problem problem) {
    problems.add(problem.location().line() + " " + problem.reason());
  }
}
