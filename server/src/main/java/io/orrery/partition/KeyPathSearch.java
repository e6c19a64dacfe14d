package io.orrery.partition;

import io.orrery.model.JsonObject;
import io.orrery.model.PropertyPath;
import io.orrery.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Looks through items for a value at each level of a key, so as to catch a misspelt path. */
public final class KeyPathSearch {
  private static final int MAX_PATHS = 1000;
  private static final int LISTED_PATHS = 8;
  private static final int SAMPLED_ITEMS = 1000;

  private final List<PropertyPath> unseen;
  private final Set<PropertyPath> present = new LinkedHashSet<>();
  private long items;

  public KeyPathSearch(KeyDefinition key) {
    unseen = new ArrayList<>(key.paths());
  }

  /** Looks at an item, and says whether some level is still to be seen. */
  public boolean offer(JsonObject item) {
    unseen.removeIf(path -> path.valueIn(item).isPrimitive());
    if (items++ < SAMPLED_ITEMS) {
      notePaths(PropertyPath.of(), item);
    }
    return !unseen.isEmpty();
  }

  public long items() {
    return items;
  }

  /** What to tell the user, if there were items and every one lacked some level. */
  public Optional<String> complaint() {
    if (items == 0 || unseen.isEmpty()) {
      return Optional.empty();
    }
    PropertyPath missing = unseen.get(0);
    return Optional.of(
        Words.format(
            "No item has a value at the partition key path %s (%s read), so nothing was done. %s",
            missing, Words.count(items, "item"), suggestFor(missing)));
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
