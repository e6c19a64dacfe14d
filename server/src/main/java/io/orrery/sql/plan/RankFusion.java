package io.orrery.sql.plan;

import io.orrery.model.JsonNumber;
import io.orrery.model.JsonValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reciprocal rank fusion of the rows of a {@link HybridPlan}'s queries, as the SDKs do it. */
final class RankFusion {
  /** The usual constant, which keeps one score's first few ranks from deciding everything. */
  private static final int DAMPING = 60;

  private final List<Double> weights;
  private final Map<JsonValue, Candidate> byRid = new LinkedHashMap<>();

  private static final class Candidate {
    private final JsonValue payload;
    private double fused;

    Candidate(JsonValue payload) {
      this.payload = payload;
    }

    double score(int component) {
      return ((JsonNumber) payload.get("componentScores").get(component)).value();
    }
  }

  RankFusion(List<Double> weights) {
    this.weights = weights;
  }

  void add(JsonValue row) {
    byRid.putIfAbsent(row.get("_rid"), new Candidate(row.get("payload")));
  }

  /** The rows' results, best first. */
  List<JsonValue> results() {
    List<Candidate> candidates = new ArrayList<>(byRid.values());
    for (int component = 0; component < weights.size(); component++) {
      addRanks(new ArrayList<>(candidates), component);
    }
    return candidates.stream()
        .sorted(Comparator.comparingDouble(candidate -> -candidate.fused))
        .map(candidate -> candidate.payload.get("payload"))
        .filter(JsonValue::isDefined)
        .toList();
  }

  /** Equal scores share a rank, and leave no gap after it. */
  private void addRanks(List<Candidate> candidates, int component) {
    candidates.sort(Comparator.comparingDouble(candidate -> -candidate.score(component)));
    int rank = 0;
    for (int i = 0; i < candidates.size(); i++) {
      if (i == 0 || candidates.get(i).score(component) != candidates.get(i - 1).score(component)) {
        rank++;
      }
      candidates.get(i).fused += weights.get(component) / (DAMPING + rank);
    }
  }
}
