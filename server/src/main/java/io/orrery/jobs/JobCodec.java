package io.orrery.jobs;

import io.orrery.client.jobs.JobReport;
import io.orrery.client.jobs.JobReport.Charges;
import io.orrery.client.jobs.JobReport.Check;
import io.orrery.engine.feed.FeedPosition;
import io.orrery.jobs.follow.Tally;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import java.util.HexFormat;
import java.util.Optional;

/** The stored JSON of a job, spelled out so that renaming a field cannot change the format. */
final class JobCodec {
  private JobCodec() {}

  static byte[] encode(JobPlan plan, JobState state) {
    JobState.Checkpoint done = state.done();
    JsonObject.Builder json =
        JsonObject.builder()
            .put("number", plan.number())
            .put("name", plan.name())
            .put("kind", plan.kind().name())
            .put("source", json(plan.source()))
            .put("destination", json(plan.destination()))
            .put("keyPaths", JsonArray.ofStrings(plan.keyPaths()))
            .put("unthrottled", plan.unthrottled())
            .put("started", plan.startedMillis())
            .put("phase", state.phase().name())
            .put("paused", state.paused())
            .put("position", done.position().toString())
            .put("tally", HexFormat.of().formatHex(done.tally().encode()))
            .put("sourceRu", done.charges().source())
            .put("destinationRu", done.charges().destination());
    Optional.ofNullable(state.fault()).ifPresent(fault -> json.put("fault", fault));
    Optional<JobState.End> end = Optional.ofNullable(state.end());
    end.ifPresent(found -> json.put("ended", found.millis()));
    end.map(JobState.End::check).ifPresent(check -> json.put("check", json(check)));
    return Json.toBytes(json.build());
  }

  private static JsonObject json(JobPlan.Side side) {
    return JsonObject.builder()
        .put("name", side.name())
        .put("rid", side.rid())
        .put("serial", side.serial())
        .build();
  }

  private static JsonObject json(Check check) {
    return JsonObject.builder()
        .put("source", check.sourceItems())
        .put("destination", check.destinationItems())
        .put("changedSince", check.sourceChangedSince())
        .build();
  }

  static JobPlan plan(JsonObject json) {
    return new JobPlan(
        Math.toIntExact(whole(json, "number")),
        json.requiredString("name"),
        JobReport.Kind.valueOf(json.requiredString("kind")),
        side(json.object("source").orElseThrow()),
        side(json.object("destination").orElseThrow()),
        json.strings("keyPaths"),
        json.get("unthrottled").isTrue(),
        whole(json, "started"));
  }

  static JobState state(JsonObject json) {
    var done =
        new JobState.Checkpoint(
            FeedPosition.parse(json.requiredString("position")),
            Tally.decode(HexFormat.of().parseHex(json.requiredString("tally"))),
            new Charges(
                ((JsonNumber) json.get("sourceRu")).value(),
                ((JsonNumber) json.get("destinationRu")).value()));
    Check check = json.object("check").map(JobCodec::check).orElse(null);
    return new JobState(
        JobReport.State.valueOf(json.requiredString("phase")),
        json.get("paused").isTrue(),
        json.string("fault").orElse(null),
        done,
        json.integer("ended").map(millis -> new JobState.End(millis, check)).orElse(null));
  }

  private static JobPlan.Side side(JsonObject json) {
    return new JobPlan.Side(
        json.requiredString("name"),
        json.requiredString("rid"),
        Math.toIntExact(whole(json, "serial")));
  }

  private static Check check(JsonObject json) {
    return new Check(
        whole(json, "source"), whole(json, "destination"), json.get("changedSince").isTrue());
  }

  private static long whole(JsonObject json, String name) {
    return json.integer(name).orElseThrow();
  }
}
