package io.orrery.api;

import io.orrery.api.query.Queries;
import io.orrery.api.scripts.Procedures;
import io.orrery.api.scripts.ScriptResources;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Verb;

/** The routes of stored procedures, triggers and user-defined functions. */
final class ScriptRoutes {
  private static final String CONTAINER = "/dbs/*/colls/*/";

  private ScriptRoutes() {}

  static void addTo(Router router) {
    for (ScriptResources scripts : ScriptResources.ALL) {
      String feed = CONTAINER + scripts.segment();
      router.on(Verb.GET, feed).slow(scripts::list);
      router.on(Verb.POST, feed).when(Queries::isQuery).slow(scripts::list);
      router.on(Verb.POST, feed).when(Header.IS_UPSERT).slow(scripts::upsert);
      router.on(Verb.POST, feed).slow(scripts::create);
      router.on(Verb.GET, feed + "/*").slow(scripts::read);
      router.on(Verb.PUT, feed + "/*").slow(scripts::replace);
      router.on(Verb.DELETE, feed + "/*").slow(scripts::delete);
    }
    router.on(Verb.POST, CONTAINER + "sprocs/*").async(Procedures::execute);
  }
}
