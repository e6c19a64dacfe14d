package io.orrery.diagnose.remedy;

import io.orrery.partition.Throughput;
import java.util.List;
import java.util.Map;

/**
 * A remedy once replayed, before it is judged.
 *
 * @param reason why it would work
 * @param obstacle why it falls short, if the cause is particular to it
 * @param peakRu the highest throughput on the way, which raises the minimum
 * @param lasting what else cannot be undone
 * @param unsure whether it rests on a size that nobody has stated
 */
record Trial(
    Remedy.Kind kind,
    String title,
    String reason,
    String obstacle,
    Result result,
    int peakRu,
    Map<Integer, Integer> targets,
    List<String> lasting,
    List<Step> steps,
    boolean unsure) {

  /** What a replay came to. */
  record Result(Throughput.Mode mode, int ru, double throttledShare, double cost) {}

  static Trial of(Remedy.Kind kind, String title, String reason, Result result, List<Step> steps) {
    return new Trial(
        kind, title, reason, "", result, result.ru(), Map.of(), List.of(), steps, false);
  }

  /** One that would change nothing. */
  static Trial futile(Remedy.Kind kind, String title, String obstacle, Result present) {
    return of(kind, title, "", present, List.of()).withObstacle(obstacle);
  }

  Trial withObstacle(String why) {
    return new Trial(kind, title, reason, why, result, peakRu, targets, lasting, steps, unsure);
  }

  Trial withTargets(Map<Integer, Integer> figures) {
    return new Trial(
        kind, title, reason, obstacle, result, peakRu, figures, lasting, steps, unsure);
  }

  Trial lasting(String effect, int highestRu) {
    return new Trial(
        kind,
        title,
        reason,
        obstacle,
        result,
        Math.max(peakRu, highestRu),
        targets,
        List.of(effect),
        steps,
        unsure);
  }

  Trial assuming(String assumption) {
    return new Trial(
        kind,
        title,
        reason + " " + assumption,
        obstacle,
        result,
        peakRu,
        targets,
        lasting,
        steps,
        true);
  }
}
