package io.orrery.api.call;

import java.util.concurrent.CompletableFuture;

/** What a transport hands its requests to. */
public interface Service {

  /** Answers a request without blocking. The result never fails: errors are responses too. */
  CompletableFuture<Response> serve(Request request);
}
