package io.orrery.advisor.forecast;

import io.orrery.advisor.data.Census;
import io.orrery.model.IndexingPolicy;
import io.orrery.model.JsonObject;
import io.orrery.model.PropertyPath;
import io.orrery.partition.IndexTerms;
import io.orrery.partition.RequestUnits;
import io.orrery.workload.Action;
import io.orrery.workload.sample.Edits;
import io.orrery.workload.sample.SampleItem;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.OperationTraffic;
import io.orrery.workload.traffic.Traffic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/** All that the forecasts of different keys have in common. For one thread. */
public final class Model {
  private final Traffic traffic;
  private final Census census;
  private final Growth growth;
  private final IndexingPolicy policy;
  private final Map<OperationTraffic, List<QueryCase>> cases = new HashMap<>();
  private final Map<Action, double[]> charges = new HashMap<>();

  private final Map<LevelKey, Level> levels = new HashMap<>();

  private record LevelKey(PropertyPath path, boolean smearStandIns) {}

  public Model(Traffic traffic, Census census, Growth growth, IndexingPolicy policy) {
    this.traffic = traffic;
    this.census = census;
    this.growth = growth;
    this.policy = policy;
  }

  public Traffic traffic() {
    return traffic;
  }

  public Census census() {
    return census;
  }

  public Growth growth() {
    return growth;
  }

  /**
   * Places the subjects under a key.
   *
   * @param smearStandIns whether a value that stands for many in production counts as unseen
   */
  Placement place(Keying keying, boolean smearStandIns) {
    List<Level> own = new ArrayList<>();
    for (PropertyPath path : keying.source().paths()) {
      Growth.Outlook outlook = growth.of(path);
      own.add(
          levels.computeIfAbsent(
              new LevelKey(path, smearStandIns),
              unused ->
                  new Level(
                      path, traffic, value -> smearStandIns && outlook.spreadOf(value) >= 2)));
    }
    return new Placement(keying, traffic, own);
  }

  List<QueryCase> casesOf(OperationTraffic stream) {
    return cases.computeIfAbsent(stream, unused -> QueryCases.of(traffic, growth, policy, stream));
  }

  /** What an action costs as a point operation, by subject. */
  IntToDoubleFunction pointCharge(Action action) {
    double[] byOrigin =
        charges.computeIfAbsent(
            action,
            unused ->
                traffic.sample().items().stream()
                    .mapToDouble(item -> charge(action, item))
                    .toArray());
    return subject -> byOrigin[traffic.subjects().get(subject).origin()];
  }

  private double charge(Action action, SampleItem item) {
    if (action instanceof Action.Update update) {
      int terms =
          IndexTerms.changed(item.json(), Edits.changed(item.json(), update.changed()), policy);
      return RequestUnits.replace(item.bytes(), item.bytes(), terms);
    }
    if (action.writes()) {
      return Math.abs(action.itemsAdded())
          * RequestUnits.write(item.bytes(), IndexTerms.of(item.json(), policy));
    }
    return RequestUnits.read(item.bytes());
  }

  /** Production's data, by where it lies. */
  double[] bytesBySpot(Placement placement) {
    double[] bytes = placement.sum(traffic.data(), this::bytesOf);
    double scale = growth.bytes() / Arrays.stream(bytes).sum();
    return Arrays.stream(bytes).map(each -> each * scale).toArray();
  }

  JsonObject json(int subject) {
    return traffic.subjects().get(subject).json();
  }

  double bytesOf(int subject) {
    return traffic.subjects().get(subject).bytes();
  }
}
