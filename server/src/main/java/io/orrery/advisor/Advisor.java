package io.orrery.advisor;

import io.orrery.advisor.data.CandidateFinder;
import io.orrery.advisor.data.Census;
import io.orrery.advisor.data.RepeatedIds;
import io.orrery.advisor.forecast.Capacity;
import io.orrery.advisor.forecast.Forecast;
import io.orrery.advisor.forecast.Forecaster;
import io.orrery.advisor.forecast.Growth;
import io.orrery.advisor.forecast.Model;
import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.Candidate;
import io.orrery.advisor.verdict.Caveats;
import io.orrery.advisor.verdict.Commands;
import io.orrery.advisor.verdict.IndexAdvisor;
import io.orrery.advisor.verdict.Judge;
import io.orrery.advisor.verdict.Verdict;
import io.orrery.model.Failure;
import io.orrery.model.PropertyPath;
import io.orrery.workload.Workload;
import io.orrery.workload.WorkloadWriter;
import io.orrery.workload.sample.Sample;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.Traffic;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds, predicts and ranks partition keys. A question that cannot be answered is a 400. */
public final class Advisor {
  private static final int MAX_OWN_CANDIDATES = 50;

  private final Question question;
  private final Origin origin;
  private final List<Keying> keys;
  private final Set<Keying> asked = new LinkedHashSet<>();
  private final List<Advice.RuledOut> ruledOut = new ArrayList<>();
  private final RepeatedIds ids = new RepeatedIds();
  private final Model model;

  /** Reads the items, twice. */
  public Advisor(Question question) {
    this.question = question;
    this.origin = question.origin();
    if (question.ownCandidates().size() > MAX_OWN_CANDIDATES) {
      throw Failure.BAD_REQUEST.because("At most %d candidates can be added.", MAX_OWN_CANDIDATES);
    }
    Traffic traffic =
        traffic(Sample.of(visitor -> question.items().forEach(visitor.andThen(ids::add))));
    Stream.ofNullable(origin.key()).map(Keying::of).forEach(asked::add);
    question.ownCandidates().stream().filter(keying -> !origin.isKey(keying)).forEach(asked::add);
    Set<Keying> all = new LinkedHashSet<>(asked);
    if (question.search()) {
      var finder = new CandidateFinder(traffic);
      finder.candidates().stream().filter(keying -> !origin.isKey(keying)).forEach(all::add);
      ruledOut.addAll(finder.ruledOut());
    }
    keys = List.copyOf(all);
    var census = new Census(question.items(), traffic.sample(), ids, keys, question.workload());
    model =
        new Model(
            traffic, census, new Growth(traffic, census, origin.storageScale()), origin.indexing());
  }

  private Traffic traffic(Sample sample) {
    if (sample.size() == 0) {
      throw Failure.BAD_REQUEST.because(
          "There are no items, so there is nothing to judge a key by.");
    }
    var traffic = new Traffic(question.workload(), sample);
    if (!question.recorded()) {
      traffic.requireKnownPaths();
    }
    return traffic;
  }

  public Traffic traffic() {
    return model.traffic();
  }

  /** What one of the question's own candidates would do with a capacity. */
  public Forecast forecast(Keying keying, Capacity capacity) {
    return new Forecaster(model, keying).forecast(capacity, question.price(), question.today());
  }

  public Advice advise() {
    Workload workload = question.workload();
    var judge = new Judge(model, origin.key());
    List<Verdict> verdicts =
        usableKeys().stream()
            .map(keying -> judge.verdict(forecast(keying, origin.capacityFor(keying, workload))))
            .sorted(Verdict.BEST_FIRST)
            .toList();
    var commands = new Commands(origin.name());
    Capacity capacity = origin.capacityFor(Keying.bucketing(PropertyPath.ID, 2), workload);
    var caveats = new Caveats(model, verdicts.get(0).forecast(), capacity, question.price());
    Census census = model.census();
    return new Advice(
        new Advice.Data(
            census.items(),
            census.bytes(),
            Math.round(model.growth().items()),
            Math.round(model.growth().bytes())),
        basis(),
        workload.perSecond(),
        judge.months(),
        question.price(),
        verdicts.stream().map(verdict -> candidate(verdict, commands)).toList(),
        ruledOut,
        new IndexAdvisor(model, capacity, question.price(), commands)
            .consider(verdicts)
            .orElse(null),
        caveats.warnings(origin.key(), origin.name() == null),
        caveats.assumptions(basis(), ids.isComplete()),
        WorkloadWriter.toJson(workload),
        List.of(),
        List.of());
  }

  /**
   * Keys that were asked about stay in the ranking, with their faults; so do all, if none is fit.
   */
  private List<Keying> usableKeys() {
    Census census = model.census();
    if (keys.stream().allMatch(keying -> census.objection(keying).isPresent())) {
      return keys;
    }
    List<Keying> usable = new ArrayList<>();
    for (Keying keying : keys) {
      Optional<String> objection =
          census.objection(keying).filter(unused -> !asked.contains(keying));
      if (objection.isEmpty()) {
        usable.add(keying);
      } else if (ruledOut.stream().noneMatch(each -> each.reason().equals(objection.get()))) {
        ruledOut.add(new Advice.RuledOut(keying.toString(), objection.get()));
      }
    }
    return usable;
  }

  private Advice.Basis basis() {
    if (question.workload().perSecond() == 0) {
      return Advice.Basis.NONE;
    }
    return question.recorded() ? Advice.Basis.RECORDED : Advice.Basis.DESCRIBED;
  }

  private Candidate candidate(Verdict verdict, Commands commands) {
    Forecast forecast = verdict.forecast();
    Keying keying = forecast.keying();
    Candidate.Usage usage = basis() == Advice.Basis.NONE ? null : forecast.usage();
    boolean copyable = !keying.isSynthetic() && verdict.isUsable() && !origin.isKey(keying);
    return new Candidate(
        keying.toString(),
        keying.definition().paths().stream().map(PropertyPath::toString).toList(),
        keying.isSynthetic(),
        origin.isKey(keying),
        verdict.isUsable(),
        verdict.isSound(),
        forecast.storage(),
        forecast.partitions(),
        usage,
        verdict.findings(),
        copyable ? commands.copy(keying, usage) : null);
  }
}
