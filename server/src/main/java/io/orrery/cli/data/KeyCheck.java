package io.orrery.cli.data;

import io.orrery.cli.common.CommandException;
import io.orrery.files.FileItem;
import io.orrery.files.ItemFiles;
import io.orrery.files.ItemIds;
import io.orrery.files.Problem;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.KeyPathSearch;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Catches a misspelt partition key before anything is created. It reads only until each level has
 * been seen in some item, which is usually the first.
 */
public final class KeyCheck implements ItemFiles.Visitor {
  private final KeyPathSearch search;
  private @Nullable Problem firstProblem;

  private KeyCheck(KeyDefinition key) {
    search = new KeyPathSearch(key);
  }

  /** Throws {@link CommandException} if every item lacks some level, or none can be read. */
  public static void require(KeyDefinition key, ItemFiles files) throws IOException {
    var check = new KeyCheck(key);
    files.read(check);
    if (check.search.items() == 0 && check.firstProblem != null) {
      throw new CommandException("No item could be read. %s", check.firstProblem);
    }
    Optional<String> complaint = check.search.complaint();
    if (complaint.isPresent()) {
      throw new CommandException("%s", complaint.get());
    }
  }

  @Override
  public boolean item(FileItem item) {
    return search.offer(ItemIds.withId(item));
  }

  @Override
  public void problem(Problem problem) {
    if (firstProblem == null) {
      firstProblem = problem;
    }
  }
}
