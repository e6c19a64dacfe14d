package io.orrery.api;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Verb;

/** The routes through which a client takes a backup. */
final class BackupRoutes {
  private static final String BACKUPS = "/_orrery/backups";

  private BackupRoutes() {}

  static void addTo(Router router) {
    router.on(Verb.POST, BACKUPS).slow(call -> Response.ok(call.engine().backups().begin()));
    router.on(Verb.GET, BACKUPS + "/*/pages/*").slow(BackupRoutes::page);
    router.on(Verb.DELETE, BACKUPS + "/*").slow(BackupRoutes::end);
  }

  private static Response page(Call call) {
    byte[] page = call.engine().backups().page(call.path().id(0), call.path().id(1));
    return Response.of(Response.OK, page).with(Header.CONTENT_TYPE, "application/octet-stream");
  }

  private static Response end(Call call) {
    call.engine().backups().end(call.path().id(0));
    return Response.empty(Response.NO_CONTENT);
  }
}
