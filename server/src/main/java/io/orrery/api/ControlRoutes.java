package io.orrery.api;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.api.controls.TestControls;
import io.orrery.model.Failure;
import io.orrery.model.protocol.Verb;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The routes of the test controls. A server without them says how to switch them on. */
record ControlRoutes(Router router, @Nullable TestControls controls) {

  void addAll() {
    add(Verb.POST, "reset", TestControls::reset);
    add(Verb.GET, "clock", TestControls::readClock);
    add(Verb.POST, "clock", TestControls::advanceClock);
    add(Verb.GET, "faults", TestControls::readFaults);
    add(Verb.POST, "faults", TestControls::addFault);
    add(Verb.DELETE, "faults", TestControls::clearFaults);
    add(Verb.GET, "usage", TestControls::readUsage);
  }

  private void add(Verb verb, String name, BiFunction<TestControls, Call, Response> handler) {
    router.on(verb, "/_orrery/" + name).slow(call -> handler.apply(enabled(), call));
  }

  private TestControls enabled() {
    if (controls == null) {
      throw Failure.FORBIDDEN.because("Start the server with --test-controls to use this.");
    }
    return controls;
  }
}
