package io.orrery.advisor.verdict;

import io.orrery.advisor.forecast.Forecast;
import io.orrery.advisor.forecast.Model;
import io.orrery.advisor.report.Finding.Kind;
import io.orrery.model.PropertyPath;
import io.orrery.model.Words;
import io.orrery.partition.KeyDefinition;
import io.orrery.workload.Action;
import io.orrery.workload.Operation;
import io.orrery.workload.Workload;
import io.orrery.workload.traffic.Keying;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges forecasts. docs/advisor.md explains the order of the ranking. */
public final class Judge {
  private static final int DEFAULT_MONTHS = 24;

  /** Of keys that do equally well, the simplest wins. */
  private static final double EXTRA_LEVEL = 0.03;

  private static final double NOT_THE_ID = 0.01;
  private static final double DEEPER_ROUTING = -0.015;
  private static final double SYNTHETIC = 0.3;
  private static final double BROKEN_GUARANTEE = 1.5;

  private final Model model;
  private final Workload workload;
  private final List<PropertyPath> presentKey;

  public Judge(Model model, @Nullable KeyDefinition presentKey) {
    this.model = model;
    this.workload = model.traffic().workload();
    this.presentKey = presentKey == null ? List.of() : presentKey.paths();
  }

  /** How far ahead it looks. */
  public int months() {
    return Objects.requireNonNullElse(workload.months(), DEFAULT_MONTHS);
  }

  public Verdict verdict(Forecast forecast) {
    Keying keying = forecast.keying();
    var notes = new Notes();
    model
        .census()
        .objection(keying)
        .ifPresent(reason -> notes.fault(Kind.UNUSABLE, 0, "%s", reason));
    new DataFindings(model, forecast, notes).addAll(months());
    if (workload.perSecond() > 0) {
      new TrafficFindings(forecast, notes).addAll();
    }
    judgeBatches(keying, notes);
    judgeUniqueKeys(keying, notes);
    judgeForm(forecast, notes);
    return notes.on(forecast);
  }

  private void judgeBatches(Keying keying, Notes notes) {
    for (Operation operation : workload.operations()) {
      if (operation.action() instanceof Action.Batch batch
          && !batch.shared().containsAll(keying.needs())) {
        notes.warn(
            Kind.TRANSACTIONS,
            BROKEN_GUARANTEE,
            "It breaks the batch '%s', whose items share only %s: a transaction must stay within one key value.",
            operation.name(),
            paths(batch.shared()));
      }
    }
  }

  /** A unique key holds within a logical partition, so it moves with the partition key. */
  private void judgeUniqueKeys(Keying keying, Notes notes) {
    for (List<PropertyPath> unique : workload.uniqueKeys()) {
      Set<PropertyPath> before = union(presentKey, unique);
      Set<PropertyPath> after = union(keying.needs(), unique);
      if (!before.containsAll(after)) {
        notes.warn(
            Kind.TRANSACTIONS,
            BROKEN_GUARANTEE,
            "It breaks the unique key %s, which would hold only among items with the same %s.",
            paths(unique),
            paths(keying.needs()));
      } else if (!after.containsAll(before)) {
        notes.warn(
            Kind.TRANSACTIONS,
            BROKEN_GUARANTEE / 2,
            "It widens the unique key %s beyond one %s, so items that are allowed now may be refused.",
            paths(unique),
            paths(presentKey));
      }
    }
  }

  private static Set<PropertyPath> union(List<PropertyPath> first, List<PropertyPath> second) {
    return Stream.concat(first.stream(), second.stream()).collect(Collectors.toSet());
  }

  private static String paths(List<PropertyPath> paths) {
    return Notes.listed(paths.stream().map(PropertyPath::toString).toList());
  }

  private void judgeForm(Forecast forecast, Notes notes) {
    Keying keying = forecast.keying();
    List<PropertyPath> paths = keying.source().paths();
    notes.weigh(EXTRA_LEVEL * (paths.size() - 1));
    notes.weigh(
        paths.equals(List.of(PropertyPath.ID)) || paths.equals(presentKey) ? 0 : NOT_THE_ID);
    notes.weigh(forecast.narrowsDeeply() ? DEEPER_ROUTING : 0);
    if (keying.isSynthetic()) {
      notes.warn(
          Kind.SYNTHETIC,
          SYNTHETIC,
          "The application must write %s into every item, and add it to its filters: %s.",
          Keying.SYNTHETIC_PATH,
          keying.joined()
              ? paths(paths) + " joined by a dash"
              : Words.format(
                  "%s, a dash, and the CRC-32 of the id modulo %d",
                  paths.get(0), keying.buckets()));
    }
  }
}
