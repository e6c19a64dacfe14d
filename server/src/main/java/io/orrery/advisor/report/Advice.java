package io.orrery.advisor.report;

import io.orrery.diagnose.remedy.Remedy;
import io.orrery.model.JsonObject;
import io.orrery.partition.Price;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The advisor's answer.
 *
 * @param candidates best first
 * @param secondaryIndex present when no one key serves every heavy operation
 * @param workloadFile the workload that was used, as a file would state it
 * @param remedies for a container, the changes that keep its key, best first
 */
public record Advice(
    Data data,
    Basis workload,
    double perSecond,
    int months,
    Price price,
    List<Candidate> candidates,
    List<RuledOut> ruledOut,
    @Nullable SecondaryIndex secondaryIndex,
    List<String> warnings,
    List<String> assumptions,
    JsonObject workloadFile,
    List<Verification> verifications,
    List<Remedy> remedies) {
  /** Where the workload came from. */
  public enum Basis {
    DESCRIBED,
    RECORDED,
    NONE
  }

  /** The items that were read, and what they stand for. */
  public record Data(long items, long bytes, long productionItems, long productionBytes) {
    public static final int ENOUGH_TO_SHOW_SKEW = 200;
  }

  /** A key that cannot be used, and why. */
  public record RuledOut(String key, String reason) {}

  /**
   * A second copy of the items under another key, for the operations that would fan out.
   *
   * @param sourceKey the key of the container itself
   * @param monthlyCost of the container and the index together
   * @param fanOutMonthlyCost of the container alone; null if no throughput serves it
   * @param breakEvenPartitions from how many physical partitions the index costs less than fan-out
   */
  public record SecondaryIndex(
      List<String> paths,
      String sourceKey,
      List<String> operations,
      int throughput,
      double monthlyCost,
      @Nullable Double fanOutMonthlyCost,
      int breakEvenPartitions,
      String message,
      String command) {}

  public Advice verified(List<Verification> results) {
    return with(results, remedies);
  }

  public Advice withRemedies(List<Remedy> cheaper) {
    return with(verifications, cheaper);
  }

  private Advice with(List<Verification> results, List<Remedy> cheaper) {
    return new Advice(
        data,
        workload,
        perSecond,
        months,
        price,
        candidates,
        ruledOut,
        secondaryIndex,
        warnings,
        assumptions,
        workloadFile,
        results,
        cheaper);
  }

  /** The first few candidates, and the present key wherever it ranks. */
  public List<Candidate> leading(int count) {
    return Stream.concat(candidates.stream().limit(count), presentKey().stream())
        .distinct()
        .toList();
  }

  /** The candidate that is the container's key now, if one is. */
  public Optional<Candidate> presentKey() {
    return candidates.stream().filter(Candidate::present).findFirst();
  }
}
