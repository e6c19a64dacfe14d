package io.orrery.api.scripts;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.api.resources.MetadataFeed;
import io.orrery.api.resources.Resources;
import io.orrery.engine.catalog.Names;
import io.orrery.engine.scripts.ScriptKind;
import io.orrery.engine.scripts.ScriptStore;
import io.orrery.engine.scripts.StoredScript;
import io.orrery.model.JsonObject;
import io.orrery.partition.RequestUnits;
import io.orrery.script.Trigger;
import java.util.List;

/**
 * Creates, reads, replaces, lists and deletes one kind of script.
 *
 * @param segment what paths call the kind
 * @param feedName the property of a list that holds the rows
 */
public record ScriptResources(ScriptKind kind, String segment, String feedName) {
  public static final ScriptResources PROCEDURES =
      new ScriptResources(ScriptKind.PROCEDURE, "sprocs", "StoredProcedures");

  public static final List<ScriptResources> ALL =
      List.of(
          PROCEDURES,
          new ScriptResources(ScriptKind.TRIGGER, "triggers", "Triggers"),
          new ScriptResources(ScriptKind.FUNCTION, "udfs", "UserDefinedFunctions"));

  public Response create(Call call) {
    StoredScript script = store(call).create(call.container(), kind, definition(call));
    call.meter().addUnbudgeted(RequestUnits.METADATA_WRITE);
    return Response.resource(Response.CREATED, toJson(call, script));
  }

  public Response upsert(Call call) {
    String name = call.body().requiredString("id");
    return store(call).find(call.container(), kind, name).isEmpty()
        ? create(call)
        : replace(call, name);
  }

  public Response read(Call call) {
    StoredScript script = named(call);
    call.meter().addUnbudgeted(RequestUnits.CONTAINER_METADATA);
    return Resources.read(call, toJson(call, script), script.stamp());
  }

  public Response replace(Call call) {
    return replace(call, named(call).name());
  }

  private Response replace(Call call, String name) {
    StoredScript script =
        store(call).replace(call.container(), kind, name, definition(call), call::checkIfMatch);
    call.meter().addUnbudgeted(RequestUnits.METADATA_REPLACE);
    return Response.resource(Response.OK, toJson(call, script));
  }

  public Response delete(Call call) {
    store(call).delete(call.container(), kind, named(call).name(), call::checkIfMatch);
    call.meter().addUnbudgeted(RequestUnits.METADATA_WRITE);
    return Response.empty(Response.NO_CONTENT);
  }

  public Response list(Call call) {
    var feed = new MetadataFeed(call.container().rid(), feedName);
    for (StoredScript script : store(call).list(call.container(), kind)) {
      feed.add(script.number(), toJson(call, script));
    }
    return feed.page(call);
  }

  /** The script that the path names, by name or by rid. */
  StoredScript named(Call call) {
    String id = call.path().id(2);
    if (!call.path().isByRid()) {
      return store(call).existing(call.container(), kind, id);
    }
    return store(call).list(call.container(), kind).stream()
        .filter(script -> script.rid().equals(id))
        .findFirst()
        .orElseThrow(() -> ScriptStore.notFound(kind, id));
  }

  private JsonObject definition(Call call) {
    JsonObject definition = call.body();
    Names.of(definition);
    if (kind == ScriptKind.TRIGGER) {
      Trigger.check(definition);
    }
    call.scripts().check(definition.requiredString("body"));
    return definition;
  }

  private JsonObject toJson(Call call, StoredScript script) {
    String self = call.container().selfLink() + segment + "/" + script.rid() + "/";
    return Resources.stamped(script.definition().toBuilder(), script.rid(), self, script.stamp())
        .build();
  }

  private static ScriptStore store(Call call) {
    return call.engine().scripts();
  }
}
