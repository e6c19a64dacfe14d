package io.orrery.advisor.forecast;

import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonValue;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.eval.Evaluation;
import io.orrery.sql.eval.Row;
import io.orrery.sql.function.QueryContext;
import io.orrery.workload.traffic.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Measures what a query returns for single items. */
final class ResultSizes {
  /** About what a row of aggregates takes. */
  private static final int GROUP_BYTES = 40;

  /** Users' functions are not run here; each is taken to let every item through. */
  private static final QueryContext CONTEXT =
      new QueryContext() {
        @Override
        public Instant now() {
          return Instant.now();
        }

        @Override
        public JsonValue callUdf(String name, List<JsonValue> arguments) {
          return JsonBoolean.TRUE;
        }
      };

  private final BoundQuery query;
  private final @Nullable Evaluation evaluation;
  private final Map<Object, Integer> kinds = new HashMap<>();

  ResultSizes(BoundQuery query) {
    this.query = query;
    this.evaluation = query.isStreamable() ? query.start(CONTEXT) : null;
  }

  QueryCase.Match of(int index, Subject subject) {
    List<Integer> sizes = new ArrayList<>();
    if (evaluation != null) {
      evaluation.forEachRow(subject.json(), row -> measure(row, subject, sizes));
    }
    return new QueryCase.Match(
        index, 1, subject.bytes(), sizes.size(), sizes.stream().mapToInt(Integer::intValue).sum());
  }

  private boolean measure(Row row, Subject subject, List<Integer> sizes) {
    if (query.isGrouped()) {
      kinds.merge(row.groupKeys(), 1, Integer::sum);
      sizes.add(GROUP_BYTES);
      return true;
    }
    byte[] result = row.resultBytes(new byte[query.returnsItem() ? subject.bytes() : 0]);
    if (result != null) {
      sizes.add(result.length);
      if (query.isDistinct()) {
        kinds.merge(row.result(), 1, Integer::sum);
      }
    }
    return true;
  }

  /** The matches, with the rows that grouping or DISTINCT would fold together counted once. */
  List<QueryCase.Match> merged(List<QueryCase.Match> matches) {
    double rows = matches.stream().mapToDouble(match -> match.times() * match.rows()).sum();
    if (kinds.isEmpty() || rows == 0) {
      return matches;
    }
    double measured = kinds.values().stream().mapToInt(Integer::intValue).sum();
    long once = kinds.values().stream().filter(count -> count == 1).count();
    double left = Math.min(1, (kinds.size() - once + once * rows / measured) / rows);
    return matches.stream()
        .map(
            match ->
                new QueryCase.Match(
                    match.subject(),
                    match.times(),
                    match.bytes(),
                    match.rows() * left,
                    match.returnedBytes() * left))
        .toList();
  }
}
