package io.orrery.api.resources;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.engine.catalog.Database;
import io.orrery.model.JsonObject;
import io.orrery.partition.RequestUnits;

/** Operations on databases. */
public final class Databases {
  private Databases() {}

  public static Response create(Call call) {
    Database database =
        call.engine().catalog().createDatabase(call.body(), Offers.askedFor(call.headers()));
    call.meter().addUnbudgeted(RequestUnits.METADATA_WRITE);
    return Response.resource(Response.CREATED, json(database));
  }

  public static Response read(Call call) {
    Database database = call.database();
    call.meter().addUnbudgeted(RequestUnits.METADATA_READ);
    return Resources.read(call, json(database), database.state().stamp());
  }

  public static Response list(Call call) {
    var feed = new MetadataFeed("", "Databases");
    call.engine()
        .catalog()
        .databases()
        .forEach(each -> feed.add(each.state().serial(), json(each)));
    return feed.page(call);
  }

  public static Response delete(Call call) {
    Database database = call.database();
    call.checkIfMatch(database.state().stamp());
    call.engine().catalog().deleteDatabase(database);
    call.meter().addUnbudgeted(RequestUnits.METADATA_WRITE);
    return Response.empty(Response.NO_CONTENT);
  }

  private static JsonObject json(Database database) {
    JsonObject.Builder json = JsonObject.builder().put("id", database.name());
    return Resources.stamped(json, database.rid(), database.selfLink(), database.state().stamp())
        .put("_colls", "colls/")
        .put("_users", "users/")
        .build();
  }
}
