package io.orrery.api.advice;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.api.query.Queries;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.format.ItemChange;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.Scope;
import io.orrery.engine.query.Reach;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import io.orrery.sql.SqlQuery;
import io.orrery.workload.recording.Recorder;
import io.orrery.workload.recording.Recording;
import java.util.List;

/**
 * Tells the recorder what applications ask. Orrery's own loading, which skips budgets, is left out.
 */
public record Observer(Recorder recorder) {
  private static final int ITEMS_STEP = 4;

  /** Call this before a request is handled. */
  public void before(Call call) {
    if (isWatched(call) && call.request().verb() != Verb.GET) {
      call.meter().watchWrites(changes -> wrote(call, changes));
    }
  }

  /** Call this with a request's response. */
  public void after(Call call, Response response) {
    boolean isRead = call.request().verb() == Verb.GET;
    if (!isWatched(call)
        || !(isRead || isFirstPageOfQuery(call))
        || call.foundContainer().isEmpty()) {
      return;
    }
    List<String> steps = call.path().steps();
    if (steps.size() <= ITEMS_STEP || !steps.get(ITEMS_STEP).equals("docs")) {
      return;
    }
    boolean answered = response.status() < Failure.BAD_REQUEST.status();
    boolean absent = response.status() == Failure.NOT_FOUND.status();
    if (isRead && steps.size() > ITEMS_STEP + 1 && (answered || absent)) {
      recordingOf(call).read();
    } else if (!isRead && answered) {
      queried(call);
    }
  }

  private boolean isWatched(Call call) {
    return recorder.isEnabled() && !call.meter().terms().exempt();
  }

  private static boolean isFirstPageOfQuery(Call call) {
    Headers headers = call.headers();
    return call.request().verb() == Verb.POST
        && Queries.isQuery(headers)
        && !headers.isTrue(Header.IS_QUERY_PLAN)
        && headers.get(Header.CONTINUATION).orElse("").isEmpty();
  }

  private void queried(Call call) {
    Recording recording = recordingOf(call);
    double share = recording.weighQuery(call.engine().clock().millis());
    if (share == 0) {
      return;
    }
    JsonObject body = call.body();
    int keyLevels = call.keyHeader().map(PartitionKey::size).orElse(0);
    Container container = call.container();

    boolean clientFansOut =
        call.headers().has(Header.RANGE_ID) || call.headers().has(Header.START_HASH);
    if (clientFansOut && container.layout().partitions().size() > 1) {
      Scope scope = call.keyHeader().map(key -> Scope.of(container.key(), key)).orElse(Scope.ALL);
      share /= Reach.of(container.layout(), Queries.bind(call, body), scope).partitions().size();
    }
    recording.queried(SqlQuery.fromJson(body), keyLevels, share);
  }

  private void wrote(Call call, List<ItemChange> all) {
    // An expired item that made way was not the application's doing.
    List<ItemChange> changes =
        all.size() == 1
            ? all
            : all.stream().filter(change -> change.kind() != LogEntry.Kind.EXPIRE).toList();
    if (changes.isEmpty() || call.foundContainer().isEmpty()) {
      return;
    }
    Recording recording = recordingOf(call);
    boolean isBatch =
        changes.size() > 1 && changes.stream().anyMatch(change -> change.after() != null);
    if (isBatch) {
      recording.batch(
          (int)
              changes.stream()
                  .filter(change -> change.before() == null && change.after() != null)
                  .count());
    }
    for (ItemChange change : changes) {
      StoredItem before = change.before();
      StoredItem after = change.after();
      if (before != null && after != null) {
        recording.changed(before::parse, after::parse);
      } else if (after != null) {
        recording.offer(after::json);
      }
      if (!isBatch || before != null) {
        recording.wrote(before != null, after != null);
      }
    }
  }

  private Recording recordingOf(Call call) {
    Container container = call.container();
    return recorder.of(container.encodedPath(), container.key(), container.definition().json());
  }
}
