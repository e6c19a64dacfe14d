package io.orrery.cluster;

import io.orrery.engine.catalog.Catalog;
import io.orrery.model.JsonRecords;
import io.orrery.workload.recording.Portion;
import io.orrery.workload.recording.Recorder;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Brings the leader up to date with the other nodes' statistics and recordings, before it reports
 * on them. A node that does not answer is left out.
 */
record Roundup(Catalog catalog, Membership membership, Peers peers, News news, Recorder recorder) {

  /** Well within the leader's own patience, or it would miss what has been handed over. */
  private static final long FLUSH_MILLIS = 500;

  record Answer(List<Portion> recordings) {}

  /** On the leader. */
  void gather() {
    List<CompletableFuture<Optional<byte[]>>> answers =
        membership.others().stream()
            .map(node -> peers.ask(node, Peers.ROUNDUP, new byte[0]))
            .toList();
    for (CompletableFuture<Optional<byte[]>> answer : answers) {
      answer
          .join()
          .ifPresent(
              json ->
                  JsonRecords.parse(json, Answer.class).recordings().stream()
                      .filter(portion -> !isOfFormerKey(portion))
                      .forEach(recorder::absorb));
    }
  }

  /** Such a portion would push out the recording of the container that has taken its name. */
  private boolean isOfFormerKey(Portion portion) {
    return catalog.containers().stream()
        .anyMatch(
            live ->
                live.encodedPath().equals(portion.container())
                    && !live.key().toJson().equals(portion.key()));
  }

  /** On each other node. */
  Answer answer() {
    news.flush().copy().completeOnTimeout(null, FLUSH_MILLIS, TimeUnit.MILLISECONDS).join();
    return new Answer(recorder.handOver());
  }
}
