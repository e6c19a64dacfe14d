package io.orrery.api.partitions;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.statistics.Layouts;
import io.orrery.engine.upkeep.Merger;
import io.orrery.model.Failure;
import io.orrery.partition.report.LayoutChange;
import io.orrery.partition.report.LayoutFigures;
import io.orrery.partition.report.MergeRequest;
import io.orrery.partition.report.RedistributeRequest;
import io.orrery.partition.report.SplitRequest;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Splits, merges and redistribution on request. Each answers when it is done. */
public final class Upkeep {
  private Upkeep() {}

  public static Response split(Call call) {
    SplitRequest request = call.body(SplitRequest.class);
    Integer range = request.range();
    if (range == null) {
      throw Failure.BAD_REQUEST.because("Name the physical partition to split, as \"range\".");
    }
    return change(
        call,
        false,
        container -> {
          call.engine().splitter().split(container, range, request.at());
          return Layouts.of(container);
        });
  }

  public static Response merge(Call call) {
    MergeRequest request = call.body(MergeRequest.class);
    Merger merger = call.engine().merger();
    return change(
        call,
        request.dryRun(),
        container -> {
          if (request.dryRun()) {
            return Layouts.of(container, merger.predict(container, request.to()));
          }
          merger.merge(container, request.to());
          return Layouts.of(container);
        });
  }

  public static Response redistribute(Call call) {
    RedistributeRequest request = call.body(RedistributeRequest.class);
    Map<Integer, Integer> targets = Objects.requireNonNullElse(request.targets(), Map.of());
    if (targets.isEmpty() != request.equal()
        || targets.values().stream().anyMatch(Objects::isNull)) {
      throw Failure.BAD_REQUEST.because(
          "Give either \"targets\", with the RU/s of each range id, or \"equal\": true.");
    }
    return change(
        call,
        false,
        container -> {
          call.engine().scaler().redistribute(container, targets);
          return Layouts.of(container);
        });
  }

  private static Response change(
      Call call, boolean dryRun, Function<Container, LayoutFigures> action) {
    Container container = call.container();
    return container.exclusively(
        () -> {
          LayoutFigures before = Layouts.of(container);
          return Response.ok(new LayoutChange(before, action.apply(container), dryRun));
        });
  }
}
