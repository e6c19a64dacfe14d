package io.orrery.api;

import io.orrery.api.auth.ResourceTokens;
import io.orrery.api.query.Queries;
import io.orrery.api.users.Permissions;
import io.orrery.api.users.UserResources;
import io.orrery.model.protocol.Verb;

/** The operations on users and permissions. */
final class UserRoutes {
  private static final String USERS = "/dbs/*/users";
  private static final String PERMISSIONS = USERS + "/*/permissions";

  private UserRoutes() {}

  static void addTo(Router router, ResourceTokens tokens) {
    router.on(Verb.GET, USERS).slow(UserResources::list);
    router.on(Verb.POST, USERS).when(Queries::isQuery).slow(UserResources::list);
    router.on(Verb.POST, USERS).slow(UserResources::create);
    router.on(Verb.GET, USERS + "/*").slow(UserResources::read);
    router.on(Verb.PUT, USERS + "/*").slow(UserResources::replace);
    router.on(Verb.DELETE, USERS + "/*").slow(UserResources::delete);

    var permissions = new Permissions(tokens);
    router.on(Verb.GET, PERMISSIONS).slow(permissions::list);
    router.on(Verb.POST, PERMISSIONS).when(Queries::isQuery).slow(permissions::list);
    router.on(Verb.POST, PERMISSIONS).slow(permissions::create);
    router.on(Verb.GET, PERMISSIONS + "/*").slow(permissions::read);
    router.on(Verb.PUT, PERMISSIONS + "/*").slow(permissions::replace);
    router.on(Verb.DELETE, PERMISSIONS + "/*").slow(permissions::delete);
  }
}
