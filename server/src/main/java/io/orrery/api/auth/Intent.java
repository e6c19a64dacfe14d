package io.orrery.api.auth;

import io.orrery.api.call.Request;
import io.orrery.api.query.Queries;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Verb;

/** What a request would do, as far as that decides who may send it. */
final class Intent {
  private static final String ITEMS = "/dbs/*/colls/*/docs";
  private static final String EXPLAIN = "/_orrery/dbs/*/colls/*/explain";

  private Intent() {}

  /** A query header makes a read only of a POST to a feed, where its route comes first. */
  static boolean onlyReads(Request request) {
    if (request.verb() != Verb.POST) {
      return request.verb() == Verb.GET;
    }
    String shape = request.path().shape();
    if (request.path().isOrreryApi()) {
      return shape.equals(EXPLAIN);
    }
    return asksForPlan(request) || (!shape.endsWith("*") && Queries.isQuery(request.headers()));
  }

  static boolean asksForPlan(Request request) {
    return request.verb() == Verb.POST
        && request.path().shape().equals(ITEMS)
        && request.headers().isTrue(Header.IS_QUERY_PLAN);
  }

  /** Reading a permission gives a token that may write, and reading a backup moves it on. */
  static boolean suitsReadOnlyKey(Request request) {
    String shape = request.path().shape();
    return onlyReads(request)
        && !shape.startsWith("/dbs/*/users/*/")
        && !shape.startsWith("/_orrery/backups");
  }
}
