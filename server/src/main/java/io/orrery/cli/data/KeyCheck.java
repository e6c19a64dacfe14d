package io.orrery.cli.data;

import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.Text;
import io.orrery.files.FileItem;
import io.orrery.files.ItemFiles;
import io.orrery.files.ItemIds;
import io.orrery.files.Problem;
import io.orrery.model.JsonObject;
import io.orrery.model.PropertyPath;
import io.orrery.partition.KeyDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Catches a misspelt partition key before anything is created. It reads only until each level has
 * been seen in some item, which is usually the first.
 */
public final class KeyCheck implements ItemFiles.Visitor {
  private static final int MAX_PATHS = 1000;
  private static final int LISTED_PATHS = 8;
  private static final int SAMPLED_ITEMS = 1000;

  private final List<PropertyPath> unseen;
  private final Set<PropertyPath> present = new LinkedHashSet<>();
  private long items;
  private @Nullable Problem firstProblem;

  private KeyCheck(KeyDefinition key) {
    unseen = new ArrayList<>(key.paths());
  }

  /** Throws {@link CommandException} if every item lacks some level, or none can be read. */
  public static void require(KeyDefinition key, ItemFiles files) throws IOException {
    var check = new KeyCheck(key);
    files.read(check);
    if (check.items == 0 && check.firstProblem != null) {
      throw new CommandException("No item could be read. %s", check.firstProblem);
    }
    if (check.items > 0 && !check.unseen.isEmpty()) {
      PropertyPath missing = check.unseen.get(0);
      throw new CommandException(
          "No item has a value at the partition key path %s (%s read), so nothing was done. %s",
          missing, Text.count(check.items, "item"), check.suggestFor(missing));
    }
  }

  @Override
  public boolean item(FileItem item) {
    JsonObject json = ItemIds.withId(item);
    unseen.removeIf(path -> path.valueIn(json).isPrimitive());
    if (items++ < SAMPLED_ITEMS) {
      notePaths(PropertyPath.of(), json);
    }
    return !unseen.isEmpty();
  }

  @Override
  public void problem(Problem problem) {
    if (firstProblem == null) {
      firstProblem = problem;
    }
  }

  private void notePaths(PropertyPath parent, JsonObject object) {
    object
        .members()
        .forEach(
            (name, value) -> {
              if (value instanceof JsonObject nested) {
                notePaths(parent.child(name), nested);
              } else if (value.isPrimitive() && present.size() < MAX_PATHS) {
                present.add(parent.child(name));
              }
            });
  }

  private String suggestFor(PropertyPath missing) {
    int tolerated = Math.max(1, missing.lastName().length() / 3);
    return present.stream()
        .filter(path -> distance(path.lastName(), missing.lastName()) <= tolerated)
        .min(Comparator.comparingInt(path -> distance(path.toString(), missing.toString())))
        .map(near -> "Did you mean " + near + "?")
        .orElseGet(() -> "The items have " + somePaths() + ".");
  }

  private String somePaths() {
    return present.stream()
        .limit(LISTED_PATHS)
        .map(PropertyPath::toString)
        .collect(Collectors.joining(", ", "", present.size() > LISTED_PATHS ? " and more" : ""));
  }

  private static int distance(String one, String other) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
  }
}
