package io.orrery.cli.data;

import io.orrery.cli.common.Text;
import io.orrery.files.ItemIds;
import io.orrery.files.Location;
import io.orrery.files.Problem;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Counts what becomes of the items of an import, and names each that fails. */
final class ImportTally {

  /**
   * The result, as {@code --json} prints it.
   *
   * @param imported the items that are now stored: created, replaced or found unchanged
   * @param lackingKey how many items lack each level of the key, for levels that any lack
   */
  record Summary(
      long imported,
      long created,
      long replaced,
      long unchanged,
      long failed,
      long generatedIds,
      long numericIds,
      Map<String, Long> lackingKey,
      double requestCharge) {}

  private final KeyDefinition key;
  private final Consumer<String> failures;
  private final Map<String, Long> lackingKey = new LinkedHashMap<>();
  private long created;
  private long replaced;
  private long unchanged;
  private long failed;
  private long generatedIds;
  private long numericIds;
  private double charge;

  ImportTally(KeyDefinition key, Consumer<String> failures) {
    this.key = key;
    this.failures = failures;
  }

  /** Notes what an item, as its file gives it, lacks. */
  void read(JsonObject original, PartitionKey itsKey) {
    generatedIds += ItemIds.lacksId(original) ? 1 : 0;
    numericIds += original.get("id") instanceof JsonNumber ? 1 : 0;
    for (int level = 0; level < key.levels(); level++) {
      if (!itsKey.levels().get(level).isDefined()) {
        lackingKey.merge(key.paths().get(level).toString(), 1L, Long::sum);
      }
    }
  }

  void stored(boolean isNew, double requestCharge) {
    created += isNew ? 1 : 0;
    replaced += isNew ? 0 : 1;
    charge += requestCharge;
  }

  void unchanged() {
    unchanged++;
  }

  void failed(Location location, String reason) {
    failed++;
    failures.accept(new Problem(location, reason).toString());
  }

  Summary summary() {
    return new Summary(
        created + replaced + unchanged,
        created,
        replaced,
        unchanged,
        failed,
        generatedIds,
        numericIds,
        lackingKey,
        Math.round(charge * 100) / 100.0);
  }

  /** A sentence on each thing worth knowing beyond the number imported. */
  List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    remark(remarks, unchanged, "Found %s already there, unchanged.");
    remark(remarks, replaced, "Replaced %s with the same id and key.");
    remark(remarks, generatedIds, "Gave an id to %s that had none.");
    remark(remarks, numericIds, "Turned the numeric id of %s into a string.");
    lackingKey.forEach((path, count) -> remarks.add(Text.lackingKey(count, path)));
    remark(remarks, failed, "Could not store %s.");
    return remarks;
  }

  private static void remark(List<String> remarks, long count, String template) {
    if (count > 0) {
      remarks.add(Text.format(template, Text.count(count, "item")));
    }
  }
}
