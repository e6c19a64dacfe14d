package io.orrery.client;

import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The pages of a feed or query. Each iteration runs it anew, fetching one page ahead, and throws
 * {@link ClientException} at a page that fails.
 */
public final class Pages implements Iterable<Reply> {
  private final Headers headers;
  private final Function<Headers, CompletableFuture<Reply>> fetch;

  Pages(Headers headers, Function<Headers, CompletableFuture<Reply>> fetch) {
    this.headers = headers;
    this.fetch = fetch;
  }

  /** Every item or query result. */
  public List<JsonValue> documents() {
    List<JsonValue> all = new ArrayList<>();
    forEach(page -> all.addAll(page.json().array("Documents")));
    return all;
  }

  /** Every resource of a feed whose pages list them under this name. */
  public List<JsonObject> objects(String name) {
    List<JsonObject> all = new ArrayList<>();
    forEach(page -> all.addAll(page.json().objects(name)));
    return all;
  }

  @Override
  public Iterator<Reply> iterator() {
    return new Iterator<>() {
      private @Nullable CompletableFuture<Reply> coming = fetch.apply(headers);

      @Override
      public boolean hasNext() {
        return coming != null;
      }

      @Override
      public Reply next() {
        if (coming == null) {
          throw new NoSuchElementException();
        }
        Reply page = OrreryClient.await(coming).orThrow();
        coming = page.continuation().map(Pages.this::fetchFrom).orElse(null);
        return page;
      }
    };
  }

  private CompletableFuture<Reply> fetchFrom(String continuation) {
    return fetch.apply(new Headers().setAll(headers).set(Header.CONTINUATION, continuation));
  }
}
