package io.orrery.api;

import io.orrery.api.logs.RequestLogs;
import io.orrery.model.protocol.Verb;

/** The routes that turn a container's request log on, read it and turn it off. */
final class LogRoutes {
  private static final String LOGS = "/_orrery/dbs/*/colls/*/logs";

  private LogRoutes() {}

  static void addTo(Router router, RequestLogs logs) {
    router.on(Verb.POST, LOGS).slow(logs::start);
    router.on(Verb.GET, LOGS + "/*").slow(logs::read);
    router.on(Verb.DELETE, LOGS + "/*").slow(logs::stop);
  }
}
