package io.orrery.advisor.forecast;

import io.orrery.model.IndexingPolicy;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonOrder;
import io.orrery.model.JsonValue;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.SqlQuery;
import io.orrery.sql.analysis.ItemFilter;
import io.orrery.workload.traffic.Demand;
import io.orrery.workload.traffic.OperationTraffic;
import io.orrery.workload.traffic.ParameterUse;
import io.orrery.workload.traffic.QueryTemplate;
import io.orrery.workload.traffic.Subject;
import io.orrery.workload.traffic.Traffic;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Runs an operation's query on the sample, for a bounded number of values, and scales what it loads
 * to production. None of this depends on the key.
 */
final class QueryCases {
  private static final int STRATA = 256;
  private static final int MATCHES_IN_ALL = 16_000;

  /** A count of matches in the sample below this says more about chance than about the value. */
  private static final int RELIABLE_COUNT = 20;

  private final Traffic traffic;
  private final Growth growth;
  private final IndexingPolicy policy;
  private final OperationTraffic stream;
  private final QueryTemplate template;
  private final SplittableRandom random = new SplittableRandom(1);

  private record Stratum(BoundQuery query, int anchor, Map<Integer, Double> members) {}

  /** A stratum's matches, apart from the anchor's own, and how many items they stand for. */
  private record Found(
      Stratum stratum, boolean anchorMatches, List<Integer> others, double items) {}

  private QueryCases(
      Traffic traffic, Growth growth, IndexingPolicy policy, OperationTraffic stream) {
    this.traffic = traffic;
    this.growth = growth;
    this.policy = policy;
    this.stream = stream;
    this.template = stream.query().orElseThrow();
  }

  static List<QueryCase> of(
      Traffic traffic, Growth growth, IndexingPolicy policy, OperationTraffic stream) {
    var cases = new QueryCases(traffic, growth, policy, stream);
    List<Found> found = cases.strata().stream().map(cases::find).toList();
    return cases.steadied(found);
  }

  /** Cuts the requests, sorted so that neighbours cost alike, into equal shares. */
  private Collection<Stratum> strata() {
    Demand demand = stream.demand();
    List<Integer> order = sortedEntries(demand);
    Map<SqlQuery, Stratum> strata = new LinkedHashMap<>();
    Map<Integer, Double> members = new HashMap<>();
    double passed = 0;
    int finished = 0;
    int anchor = -1;
    for (int entry : order) {
      int subject = demand.subject(entry);
      double end = passed + demand.share(entry) * STRATA;
      while (passed < end - 1e-9 && finished < STRATA) {
        double step = Math.min(end, finished + 1) - passed;
        members.merge(subject, step / STRATA, Double::sum);
        passed += step;
        anchor = anchor < 0 && passed >= finished + 0.5 ? subject : anchor;
        if (passed > finished + 1 - 1e-6) {
          addStratum(anchor, members, strata);
          members.clear();
          anchor = -1;
          finished++;
        }
      }
    }
    return strata.values();
  }

  private void addStratum(int anchor, Map<Integer, Double> members, Map<SqlQuery, Stratum> strata) {
    BoundQuery query =
        template.about(json(anchor), () -> json(stream.demand().subjectAt(random.nextDouble())));
    Stratum stratum =
        strata.computeIfAbsent(
            query.source(), unused -> new Stratum(query, anchor, new HashMap<>()));
    members.forEach((subject, share) -> stratum.members().merge(subject, share, Double::sum));
  }

  /** By how common the values that must be equal are, then by all the values. */
  private List<Integer> sortedEntries(Demand demand) {
    List<ParameterUse> uses =
        template.uses().stream().sorted(Comparator.comparing(ParameterUse::isBound)).toList();
    int equalities = (int) uses.stream().filter(use -> !use.isBound()).count();
    List<List<JsonValue>> values = new ArrayList<>();
    Map<List<JsonValue>, Double> shares = new HashMap<>();
    for (int entry = 0; entry < demand.size(); entry++) {
      JsonObject item = json(demand.subject(entry));
      values.add(uses.stream().map(use -> QueryTemplate.valueIn(item, use)).toList());
      shares.merge(values.get(entry).subList(0, equalities), demand.share(entry), Double::sum);
    }
    double[] popularity =
        values.stream()
            .mapToDouble(each -> shares.getOrDefault(each.subList(0, equalities), 0.0))
            .toArray();
    Comparator<Integer> order = Comparator.comparingDouble(entry -> -popularity[entry]);
    for (int use = 0; use < uses.size(); use++) {
      int position = use;
      order = order.thenComparing(entry -> values.get(entry).get(position), JsonOrder::compare);
    }
    return IntStream.range(0, demand.size()).boxed().sorted(order).toList();
  }

  private Found find(Stratum stratum) {
    ItemFilter filter = stratum.query().loads(policy).filter();
    Subject anchor = traffic.subjects().get(stratum.anchor());
    // The item that gave the values is there however small the sample, so it does not scale.
    boolean ownMatch =
        !template.uses().isEmpty() && anchor.stored() && filter.matches(anchor.json());
    List<Integer> others =
        worthTesting(filter)
            .filter(
                index -> !(ownMatch && index == stratum.anchor()) && filter.matches(json(index)))
            .boxed()
            .toList();
    int sampled = traffic.sample().size();
    double scale =
        ownMatch && sampled > 1
            ? Math.max(0, growth.items() - 1) * sampled / (sampled - 1)
            : growth.items();
    double spread = growth.spreadOf(QueryTemplate.fixedPaths(filter), anchor.json());
    return new Found(
        stratum,
        ownMatch,
        others,
        others.stream().mapToDouble(traffic::weight).sum() * scale / spread);
  }

  private IntStream worthTesting(ItemFilter filter) {
    return QueryTemplate.equalities(filter).stream()
        .map(
            term ->
                term.values().stream()
                    .flatMap(
                        value ->
                            traffic
                                .sample()
                                .column(term.path().leadingProperties())
                                .holdersOf(value)
                                .stream())
                    .toList())
        .min(Comparator.comparingInt(List::size))
        .map(holders -> holders.stream().mapToInt(Integer::intValue))
        .orElseGet(() -> IntStream.range(0, traffic.sample().size()));
  }

  /**
   * Draws small counts towards their mean by as much of their variance as sampling explains. Pages
   * and limits are not linear, so the noise would not cancel out.
   */
  private List<QueryCase> steadied(List<Found> found) {
    List<Found> small =
        found.stream().filter(each -> each.others().size() < RELIABLE_COUNT).toList();
    double mean = mean(small, Found::items);
    double variance = mean(small, each -> Math.pow(each.items() - mean, 2));
    double noise =
        mean(
            small,
            each ->
                each.items() * Math.max(0, each.items() / Math.max(1, each.others().size()) - 1));
    double trust = variance > 0 ? Math.max(0, 1 - noise / variance) : 1;
    List<QueryCase> cases = new ArrayList<>();
    for (Found each : found) {
      double items =
          each.others().size() < RELIABLE_COUNT
              ? mean + trust * (each.items() - mean)
              : each.items();
      cases.add(toCase(each, items, MATCHES_IN_ALL / found.size()));
    }
    return cases;
  }

  private static double mean(List<Found> found, ToDoubleFunction<Found> amount) {
    ToDoubleFunction<Found> share =
        each -> each.stratum().members().values().stream().mapToDouble(Double::doubleValue).sum();
    double total = found.stream().mapToDouble(share).sum();
    return total == 0
        ? 0
        : found.stream()
                .mapToDouble(each -> share.applyAsDouble(each) * amount.applyAsDouble(each))
                .sum()
            / total;
  }

  private QueryCase toCase(Found found, double items, int maxMatches) {
    Stratum stratum = found.stratum();
    List<Integer> others = found.others().isEmpty() ? List.of(stratum.anchor()) : found.others();
    int count = Math.min(others.size(), maxMatches);
    List<Integer> picked =
        IntStream.range(0, count)
            .mapToObj(pick -> others.get((int) ((pick + 0.5) * others.size() / count)))
            .toList();
    double weight = picked.stream().mapToDouble(traffic::weight).sum();
    var results = new ResultSizes(stratum.query());
    List<QueryCase.Match> matches = new ArrayList<>();
    picked.forEach(
        index ->
            matches.add(
                results
                    .of(index, traffic.subjects().get(index))
                    .times(items * traffic.weight(index) / weight)));
    if (found.anchorMatches()) {
      matches.add(results.of(stratum.anchor(), traffic.subjects().get(stratum.anchor())));
    }
    BoundQuery query = stratum.query();
    return new QueryCase(
        query,
        query.loads(policy).filter().probes(),
        !query.needsOnlyIndex(policy),
        stratum.anchor(),
        stratum.members(),
        results.merged(matches));
  }

  private JsonObject json(int subject) {
    return traffic.subjects().get(subject).json();
  }
}
