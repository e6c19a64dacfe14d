package io.orrery.diagnose.survey;

import io.orrery.diagnose.logs.KeyText;
import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.diagnose.traffic.Phases;
import io.orrery.diagnose.traffic.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the logs show of one partition key range. */
final class RangeSurvey {
  private final int id;
  private final Timeline timeline = new Timeline();
  private final DistinctSample keys = new DistinctSample();
  private final DistinctSample activities = new DistinctSample();
  private final List<KeyTally> tallies = new ArrayList<>();
  private double budget;
  private Phases phases = new Phases(timeline, 0);

  RangeSurvey(int id) {
    this.id = id;
  }

  int id() {
    return id;
  }

  Timeline timeline() {
    return timeline;
  }

  DistinctSample keys() {
    return keys;
  }

  DistinctSample activities() {
    return activities;
  }

  /** Ends the first reading, and makes ready to weigh keys. */
  void fixBudget(double ruPerSecond) {
    budget = ruPerSecond;
    phases = new Phases(timeline, budget);
    Stream.generate(KeyTally::new).limit(phases.count()).forEach(tallies::add);
  }

  /** Weighs a key, and says how many requests were made for each one admitted in that second. */
  double weigh(long second, String key, double ru) {
    int index = timeline.indexOf(second);
    if (index < 0 || timeline.requests(index) == 0) {
      return 0;
    }
    double askedPerAdmitted = 1 + timeline.throttled(index) / timeline.requests(index);
    tallies.get(phases.of(index)).add(key, ru * askedPerAdmitted);
    return askedPerAdmitted;
  }

  PartitionLoad load(double usualPrice) {
    double requests = timeline.totalRequests();
    return new PartitionLoad(
        id,
        budget,
        requests > 0 ? timeline.totalRu() / requests : usualPrice,
        timeline,
        phases,
        tallies.stream().map(KeyTally::mix).toList(),
        keys.texts().stream().map(KeyText::parse).toList());
  }
}
