package io.orrery.cluster;

import io.orrery.model.JsonRecords;
import io.orrery.workload.recording.Portion;
import io.orrery.workload.recording.Recorder;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Brings the leader up to date with the other nodes' statistics and recordings, before it reports
 * on them. A node that does not answer is left out.
 */
record Roundup(Membership membership, Peers peers, News news, Recorder recorder) {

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
              json -> JsonRecords.parse(json, Answer.class).recordings().forEach(recorder::absorb));
    }
  }

  /** On each other node. */
  Answer answer() {
    news.flush().join();
    return new Answer(recorder.handOver());
  }
}
