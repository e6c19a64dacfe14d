package io.orrery.api.items.batch;

import io.orrery.api.call.Response;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ItemResult;
import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import org.jspecify.annotations.Nullable;

/** What became of one operation of a batch. */
sealed interface BatchResult {
  BatchResult NOT_DONE =
      new Failed(Failure.FAILED_DEPENDENCY.because("Not done, since another operation failed."), 0);

  double charge();

  /**
   * A success.
   *
   * @param item the item to send back, if any
   */
  record Done(int status, double charge, @Nullable String etag, @Nullable StoredItem item)
      implements BatchResult {

    static Done of(BatchEntry entry, ItemResult result, boolean minimal) {
      StoredItem item = result.item();
      if (entry.type() == BatchEntry.Type.DELETE) {
        return new Done(Response.NO_CONTENT, result.charge(), null, null);
      }
      String etag = item.stamp().etag();
      if (entry.type() != BatchEntry.Type.READ) {
        int status = result.created() ? Response.CREATED : Response.OK;
        return new Done(status, result.charge(), etag, minimal || entry.minimal() ? null : item);
      }
      return entry.ifNoneMatch() != null && item.stamp().matches(entry.ifNoneMatch())
          ? new Done(Response.NOT_MODIFIED, result.charge(), etag, null)
          : new Done(Response.OK, result.charge(), etag, item);
    }
  }

  record Failed(RequestException error, double charge) implements BatchResult {}
}
