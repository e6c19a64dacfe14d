package io.orrery.diagnose.traffic;

import io.orrery.partition.PartitionKey;
import java.util.List;
import java.util.stream.Stream;

/**
 * What was asked of one physical partition.
 *
 * @param budget its RU/s
 * @param price the mean charge of a request
 * @param mixes the keys of each phase
 * @param someKeys a fair sample of its distinct keys, busy or not
 */
public record PartitionLoad(
    int id,
    double budget,
    double price,
    Timeline timeline,
    Phases phases,
    List<KeyMix> mixes,
    List<PartitionKey> someKeys) {

  /** The requests made in a second, admitted or not. */
  public double asked(int index) {
    return timeline.requests(index) + timeline.throttled(index);
  }

  /** The RU wanted in a second, supposing that throttled requests cost what the others did. */
  public double demand(int index) {
    double requests = timeline.requests(index);
    double each = requests > 0 ? timeline.ru(index) / requests : price;
    return timeline.ru(index) + timeline.throttled(index) * each;
  }

  public double throttledShare() {
    double throttled = timeline.totalThrottled();
    return throttled == 0 ? 0 : throttled / (throttled + timeline.totalRequests());
  }

  /** The RU wanted in each phase. */
  public double[] demandByPhase() {
    double[] demand = new double[phases.count()];
    timeline.indexes().forEach(index -> demand[phases.of(index)] += demand(index));
    return demand;
  }

  /** The keys of the hot seconds, or of all if none was hot. */
  public KeyMix mixWhenHot() {
    double[] weights = demandByPhase();
    if (phases.anyHot()) {
      weights[Phases.CALM] = 0;
    }
    return KeyMix.blend(mixes, weights);
  }

  /** Every key that it is known to hold. Prefixes are among them. */
  public Stream<PartitionKey> knownKeys() {
    Stream<PartitionKey> busy = mixes.stream().flatMap(mix -> mix.shares().keySet().stream());
    return Stream.concat(someKeys.stream(), busy).distinct();
  }
}
