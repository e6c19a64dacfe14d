package io.orrery.workload.traffic;

import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.SystemProperties;
import io.orrery.sql.binding.ItemPath;
import io.orrery.workload.Action;
import io.orrery.workload.Hot;
import io.orrery.workload.Operation;
import io.orrery.workload.PathSize;
import io.orrery.workload.Workload;
import io.orrery.workload.sample.Edits;
import io.orrery.workload.sample.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A workload laid over a sample, which must not be empty. For one thread. */
public final class Traffic {
  /** How many items are made up for a hot value that the sample lacks. */
  private static final int STAND_INS = 200;

  private final Workload workload;
  private final Sample sample;
  private final Present present;
  private final double[] weights;
  private final List<Subject> subjects = new ArrayList<>();
  private final Map<Audience, Demand> demands = new HashMap<>();
  private final Map<Integer, Integer> renewed = new HashMap<>();
  private final List<OperationTraffic> streams = new ArrayList<>();
  private final Demand data;
  private final Demand newItems;

  private record Audience(List<Hot> hot, List<ItemPath> needed, boolean creates) {}

  public Traffic(Workload workload, Sample sample) {
    this.workload = workload;
    this.sample = sample;
    this.present = new Present(sample, workload);
    sample
        .items()
        .forEach(
            item ->
                subjects.add(new Subject(item.json(), item.bytes(), subjects.size(), true, false)));
    this.weights = new double[sample.size()];
    Arrays.fill(weights, 1.0 / sample.size());
    workload.sizes().forEach(this::skew);
    data = demand(new Audience(List.of(), List.of(), false));
    newItems = demand(new Audience(List.of(), List.of(), true));
    for (Operation operation : workload.operations()) {
      Optional<QueryTemplate> query = QueryTemplate.of(operation.action());
      List<ItemPath> needed = query.map(QueryTemplate::paths).orElse(List.of());
      var audience = new Audience(operation.hot(), needed, operation.action().itemsAdded() > 0);
      streams.add(new OperationTraffic(operation, demand(audience), query));
    }
  }

  /** Gives a path's largest value the share of the data that the workload states. */
  private void skew(PathSize size) {
    List<Integer> holders = sample.column(size.path()).holdersOf(size.largestIn(sample));
    double before = holders.stream().mapToDouble(index -> weights[index]).sum();
    if (size.largest() == null || before == 0 || holders.size() == sample.size()) {
      return;
    }
    double share = Math.max(1e-9, Math.min(1 - 1e-9, size.largest()));
    double others = (1 - share) / (1 - before);
    Arrays.setAll(weights, index -> weights[index] * others);
    holders.forEach(index -> weights[index] *= share / before / others);
  }

  private Demand demand(Audience audience) {
    return demands.computeIfAbsent(audience, this::newDemand);
  }

  private Demand newDemand(Audience audience) {
    List<Integer> everyone = IntStream.range(0, sample.size()).boxed().toList();
    List<Integer> fit =
        narrowed(
            everyone,
            item ->
                audience.needed().stream().allMatch(path -> path.anyMatch(item, value -> true)));
    Map<Integer, Double> shares = new LinkedHashMap<>();
    double left = 1;
    for (Hot hot : audience.hot()) {
      spread(hot.share(), subjectsOf(hot, fit, audience.creates()), shares);
      left -= hot.share();
    }
    List<Integer> rest =
        narrowed(fit, item -> audience.hot().stream().noneMatch(hot -> holds(item, hot)));
    spread(left, audience.creates() ? rest.stream().map(this::renew).toList() : rest, shares);
    return new Demand(shares);
  }

  /** The items that pass a test, or all of them if none does. */
  private List<Integer> narrowed(List<Integer> items, Predicate<JsonObject> test) {
    List<Integer> passed =
        items.stream().filter(index -> test.test(subjects.get(index).json())).toList();
    return passed.isEmpty() ? items : passed;
  }

  private boolean holds(JsonObject item, Hot hot) {
    return hot.path().valueIn(item).equals(valueOf(hot));
  }

  private JsonValue valueOf(Hot hot) {
    return sample.column(hot.path()).meantBy(hot.value());
  }

  private List<Integer> subjectsOf(Hot hot, List<Integer> fit, boolean creates) {
    List<Integer> holders =
        fit.stream().filter(index -> holds(subjects.get(index).json(), hot)).toList();
    if (!holders.isEmpty() && !(creates && present.paths().contains(hot.path()))) {
      return creates ? holders.stream().map(this::renew).toList() : holders;
    }
    int count = Math.min(STAND_INS, fit.size());
    List<Integer> standIns = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Subject model = subjects.get(fit.get(i * fit.size() / count));
      JsonObject json = creates ? present.update(model.json()) : model.json();
      standIns.add(add(Edits.with(json, hot.path(), valueOf(hot)), model, creates));
    }
    return standIns;
  }

  /** A new item like a stored one. It is given an id of its own when it is sent. */
  private int renew(int index) {
    Subject model = subjects.get(index);
    return renewed.computeIfAbsent(index, unused -> add(present.update(model.json()), model, true));
  }

  private int add(JsonObject json, Subject model, boolean isNew) {
    subjects.add(new Subject(json, model.bytes(), model.origin(), false, isNew));
    return subjects.size() - 1;
  }

  private void spread(double share, List<Integer> among, Map<Integer, Double> shares) {
    double total = among.stream().mapToDouble(this::weight).sum();
    if (share > 1e-9) {
      among.forEach(index -> shares.merge(index, share * weight(index) / total, Double::sum));
    }
  }

  /**
   * The share of production's items that a subject, or the item that it was made from, stands for.
   */
  public double weight(int subject) {
    return weights[subjects.get(subject).origin()];
  }

  public Workload workload() {
    return workload;
  }

  public Sample sample() {
    return sample;
  }

  public Present present() {
    return present;
  }

  /** The items of the sample, in order, and then those that were made from them. */
  public List<Subject> subjects() {
    return subjects;
  }

  public List<OperationTraffic> streams() {
    return streams;
  }

  /** The stored items, each by its weight. */
  public Demand data() {
    return data;
  }

  /** New items that follow the data. */
  public Demand newItems() {
    return newItems;
  }

  /** The values at a path that some operation names as hot. */
  public Set<JsonValue> hotValues(PropertyPath path) {
    return workload.operations().stream()
        .flatMap(operation -> operation.hot().stream())
        .filter(hot -> hot.path().equals(path))
        .map(this::valueOf)
        .collect(Collectors.toSet());
  }

  public void requireKnownPaths() {
    List<String> problems = unknownPaths();
    if (!problems.isEmpty()) {
      throw Failure.BAD_REQUEST.because("%s Check its spelling and letter case.", problems.get(0));
    }
  }

  /** A sentence for each path that the workload names and no item has: most are misspelt. */
  public List<String> unknownPaths() {
    List<String> problems = new ArrayList<>();
    for (OperationTraffic stream : streams) {
      List<ItemPath> named =
          new ArrayList<>(stream.query().map(QueryTemplate::paths).orElse(List.of()));
      stream.operation().hot().forEach(hot -> named.add(ItemPath.of(hot.path())));
      if (stream.operation().action() instanceof Action.Batch batch) {
        batch.shared().forEach(path -> named.add(ItemPath.of(path)));
      }
      named.forEach(path -> reportIfUnknown(path, "'" + stream.operation().name() + "'", problems));
    }
    workload.sizes().forEach(size -> reportIfUnknown(ItemPath.of(size.path()), "sizes", problems));
    return problems;
  }

  private void reportIfUnknown(ItemPath path, String user, List<String> problems) {
    boolean system = SystemProperties.NAMES.contains(path.steps().get(0).name());
    if (!system
        && sample.items().stream().noneMatch(item -> path.anyMatch(item.json(), value -> true))) {
      problems.add("No item has %s, which the workload names in %s.".formatted(path, user));
    }
  }
}
