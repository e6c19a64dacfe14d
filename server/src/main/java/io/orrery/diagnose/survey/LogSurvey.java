package io.orrery.diagnose.survey;

import io.orrery.diagnose.logs.LogFiles;
import io.orrery.diagnose.logs.LogRow;
import io.orrery.diagnose.logs.LogTable;
import io.orrery.model.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads logs twice: to find the hot seconds, and then to find whose they are. */
public final class LogSurvey {
  private final Facts facts;
  private final Map<List<String>, ContainerSurvey> containers = new HashMap<>();
  private final Set<String> passedOver = new TreeSet<>();
  private final List<String> notes = new ArrayList<>();
  private @Nullable ContainerSurvey last;

  /** The containers, busiest first, and what the user should know about the reading. */
  public record Result(List<ContainerSurvey> containers, List<String> notes) {}

  private LogSurvey(Facts facts) {
    this.facts = facts;
  }

  /**
   * Surveys some files.
   *
   * @param progress hears how many bytes have been read, up to twice the files' size
   * @throws IOException with a message for the user, if they are unreadable or ambiguous
   */
  public static Result of(LogFiles files, Facts facts, LongConsumer progress) throws IOException {
    var survey = new LogSurvey(facts);
    files.readAll(survey::add, progress);
    survey.notes.addAll(files.notes());
    List<ContainerSurvey> found = survey.settle();
    files.reread(
        LogTable.CONSUMPTION, survey::weigh, bytes -> progress.accept(files.totalBytes() + bytes));
    return new Result(found, survey.notes);
  }

  private void add(LogTable table, LogRow row) {
    if (table != LogTable.REQUESTS || row.isBudgeted()) {
      containerOf(row).ifPresent(container -> container.add(table, row));
    }
  }

  private void weigh(LogRow row) {
    containerOf(row).ifPresent(container -> container.weigh(row));
  }

  private Optional<ContainerSurvey> containerOf(LogRow row) {
    if (facts.account() != null
        && !row.account().isEmpty()
        && !facts.account().equalsIgnoreCase(row.account())) {
      return Optional.empty();
    }
    if (last == null || !last.isOf(row)) {
      last = find(row.database(), row.container());
    }
    return Optional.ofNullable(last);
  }

  private @Nullable ContainerSurvey find(String database, String container) {
    String wanted = facts.container();
    if (wanted == null) {
      return containers.computeIfAbsent(
          List.of(database, container), unused -> new ContainerSurvey(database, container));
    }
    int slash = wanted.indexOf('/');
    String wantedDatabase = slash < 0 ? database : wanted.substring(0, slash);
    String wantedContainer = wanted.substring(slash + 1);
    // Rows that name no container can only be meant for the one that the user names.
    if ((container.isEmpty() || container.equals(wantedContainer))
        && (database.isEmpty() || database.equals(wantedDatabase))) {
      return containers.computeIfAbsent(
          List.of(wantedDatabase, wantedContainer),
          unused -> new ContainerSurvey(wantedDatabase, wantedContainer));
    }
    passedOver.add(database + "/" + container);
    return null;
  }

  private List<ContainerSurvey> settle() throws IOException {
    List<ContainerSurvey> found =
        containers.values().stream()
            .filter(ContainerSurvey::hasKeys)
            .sorted(
                Comparator.comparingDouble(ContainerSurvey::ru)
                    .reversed()
                    .thenComparing(ContainerSurvey::name))
            .toList();
    if (found.isEmpty()) {
      throw new IOException(nothingFound());
    }
    containers.values().stream()
        .filter(each -> !found.contains(each))
        .map(
            each ->
                "Only the log of requests mentions " + each.name() + ", and that names no keys.")
        .sorted()
        .forEach(notes::add);
    if (found.size() > 1 && facts.describeOneContainer()) {
      notes.add(
          "The logs hold several containers, and the figures given are applied to each. Choose one with --container.");
    }
    for (ContainerSurvey container : found) {
      container.settle(facts);
    }
    return found;
  }

  private String nothingFound() {
    if (facts.container() != null && containers.isEmpty() && !passedOver.isEmpty()) {
      return Words.format(
          "The logs do not mention %s, only %s.", facts.container(), String.join(", ", passedOver));
    }
    String cause =
        containers.isEmpty()
            ? "The logs have no rows to diagnose."
            : "The log of requests names no keys.";
    return String.join(" ", notes)
        + (notes.isEmpty() ? "" : " ")
        + cause
        + " Export CDBPartitionKeyRUConsumption, as docs/diagnosing.md shows.";
  }
}
