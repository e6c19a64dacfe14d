package io.orrery.api;

import io.orrery.api.advice.Advising;
import io.orrery.model.protocol.Verb;
import io.orrery.workload.recording.Recorder;

/** The routes of the advisor and of recordings. */
final class AdviceRoutes {
  private static final String CONTAINER = "/_orrery/dbs/*/colls/*";
  private static final String RECORDING = "/_orrery/recording";

  private AdviceRoutes() {}

  static void addTo(Router router, Recorder recorder) {
    var advising = new Advising(recorder);
    router.on(Verb.POST, CONTAINER + "/advice").slow(advising::advise);
    router.on(Verb.GET, CONTAINER + "/remedies").slow(Advising::remedies);
    router.on(Verb.GET, CONTAINER + "/recording").slow(advising::readRecording);
    router.on(Verb.DELETE, CONTAINER + "/recording").quick(advising::clearRecording);
    router.on(Verb.GET, RECORDING).slow(call -> advising.readState());
    router.on(Verb.PUT, RECORDING).slow(advising::setState);
    router.on(Verb.DELETE, RECORDING).quick(call -> advising.clearAll());
  }
}
