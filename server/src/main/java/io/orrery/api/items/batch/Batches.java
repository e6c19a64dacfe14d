package io.orrery.api.items.batch;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.api.items.Items;
import io.orrery.model.Failure;
import io.orrery.model.Limits;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A transactional batch or a bulk request. Only their headers tell them apart. */
public final class Batches {
  private static final int MULTI_STATUS = 207;
  private static final BatchCodec JSON = new JsonBatchCodec();
  private static final BatchCodec HYBRID_ROW = new HybridRowBatchCodec();

  private Batches() {}

  public static CompletableFuture<Response> run(Call call) {
    if (Items.namesTriggers(call)) {
      throw Failure.BAD_REQUEST.because("Triggers cannot run on a batch or on bulk operations.");
    }
    byte[] body = call.request().body();
    BatchCodec codec = HybridRowBatchCodec.recognises(body) ? HYBRID_ROW : JSON;
    var run = new BatchRun(call, entries(codec, body));
    Headers headers = call.headers();
    boolean carriesOn = headers.isTrue(Header.BATCH_CONTINUE_ON_ERROR);
    boolean atomic =
        headers.has(Header.BATCH_ATOMIC) ? headers.isTrue(Header.BATCH_ATOMIC) : !carriesOn;
    CompletableFuture<?> synced = atomic ? run.atomically() : run.oneByOne(carriesOn);
    // The results are known before their sync, and encoding them must not hold up the committer.
    Response response = respond(codec, run.results());
    return synced
        .thenApply(durable -> response)
        .exceptionallyCompose(
            failure ->
                run.resultsAfterTakeover()
                    .map(results -> CompletableFuture.completedFuture(respond(codec, results)))
                    .orElseGet(() -> CompletableFuture.failedFuture(failure)));
  }

  private static List<BatchEntry> entries(BatchCodec codec, byte[] body) {
    if (body.length > Limits.BATCH_BYTES) {
      throw Failure.TOO_LARGE.because(
          "The batch is %d bytes long; the limit is 2 MB.", body.length);
    }
    List<BatchEntry> entries = codec.decode(body);
    if (entries.isEmpty() || entries.size() > Limits.BATCH_OPERATIONS) {
      throw Failure.BAD_REQUEST.because(
          "A batch needs from 1 to %d operations, and this one has %d.",
          Limits.BATCH_OPERATIONS, entries.size());
    }
    return entries;
  }

  private static Response respond(BatchCodec codec, List<BatchResult> results) {
    boolean allDone = results.stream().allMatch(BatchResult.Done.class::isInstance);
    return Response.of(allDone ? Response.OK : MULTI_STATUS, codec.encode(results));
  }
}
