package io.orrery.http;

import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import java.util.concurrent.CompletableFuture;

/** A whole HTTP request, waiting for its answer. */
sealed interface Exchange {

  boolean keepAlive();

  default int bodyBytes() {
    return 0;
  }

  CompletableFuture<Response> answer(Service service);

  /** One that can be served. */
  record Valid(Request request, boolean keepAlive) implements Exchange {
    @Override
    public int bodyBytes() {
      return request.body().length;
    }

    @Override
    public CompletableFuture<Response> answer(Service service) {
      return service.serve(request);
    }
  }

  /** One that is malformed or too large. */
  record Refused(RequestException reason, boolean keepAlive) implements Exchange {
    @Override
    public CompletableFuture<Response> answer(Service service) {
      return CompletableFuture.completedFuture(
          Response.error(reason).with(Header.REQUEST_CHARGE, 0));
    }
  }
}
