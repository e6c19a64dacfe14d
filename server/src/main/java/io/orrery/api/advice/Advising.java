package io.orrery.api.advice;

import io.orrery.advisor.ContainerQuestions;
import io.orrery.advisor.PresentKeyRemedies;
import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.AdviceRequest;
import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.client.ContainerName;
import io.orrery.diagnose.remedy.Remedy;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.statistics.Statistics;
import io.orrery.model.Failure;
import io.orrery.model.protocol.Header;
import io.orrery.partition.Price;
import io.orrery.partition.report.ReportOptions;
import io.orrery.workload.recording.Recorder;
import java.time.LocalDate;
import java.util.List;

/** Advice on a container, and the recordings that it can rest on. */
public final class Advising {
  private final Recorder recorder;

  public Advising(Recorder recorder) {
    this.recorder = recorder;
  }

  /** One at a time, since each holds a sample in memory and keeps a core busy. */
  public synchronized Response advise(Call call) {
    AdviceRequest request =
        call.request().body().length == 0 ? AdviceRequest.DEFAULT : call.body(AdviceRequest.class);
    ContainerName name = nameIn(call);
    var questions =
        new ContainerQuestions(
            request,
            name,
            recorder.find(name.path().encoded()),
            LocalDate.now(call.engine().clock()));
    if (questions.recording().isPresent() && isDeleted(call, name)) {
      return Response.ok(questions.adviseOnDeleted());
    }
    try (ContainerView view = call.engine().reader().view(call.container())) {
      Advice advice = questions.adviseOn(view);
      Statistics statistics = call.engine().statistics();
      return Response.ok(
          advice.withRemedies(PresentKeyRemedies.forAdvice(statistics, call.container(), advice)));
    }
  }

  private record RemedyList(List<Remedy> remedies) {}

  /** The remedies alone, which need no reading of the items. */
  public static Response remedies(Call call) {
    int seconds = call.headers().integer(Header.SECONDS).orElse(ReportOptions.DEFAULT.seconds());
    Statistics statistics = call.engine().statistics();
    return Response.ok(
        new RemedyList(
            PresentKeyRemedies.forTraffic(statistics, call.container(), seconds, Price.LIST)));
  }

  private static boolean isDeleted(Call call, ContainerName name) {
    return call.engine()
        .catalog()
        .database(name.database())
        .flatMap(database -> database.container(name.container()))
        .isEmpty();
  }

  public Response readRecording(Call call) {
    ContainerName name = nameIn(call);
    return Response.ok(
        recorder
            .find(name.path().encoded())
            .orElseThrow(
                () ->
                    Failure.NOT_FOUND.because(
                        "Nothing is recorded of %s. %s",
                        name,
                        recorder.isEnabled()
                            ? "Run the application against it first."
                            : "Recording is switched off.")));
  }

  public Response clearRecording(Call call) {
    recorder.clear(nameIn(call).path().encoded());
    return Response.empty(Response.NO_CONTENT);
  }

  public Response clearAll() {
    recorder.clear();
    return Response.empty(Response.NO_CONTENT);
  }

  public Response readState() {
    return Response.ok(new Recorder.State(recorder.isEnabled()));
  }

  public Response setState(Call call) {
    recorder.setEnabled(
        call.body()
            .bool("enabled")
            .orElseThrow(() -> Failure.BAD_REQUEST.because("Send enabled, as true or false.")));
    return readState();
  }

  private static ContainerName nameIn(Call call) {
    return call.path().isByRid()
        ? new ContainerName(call.database().name(), call.container().name())
        : new ContainerName(call.path().id(0), call.path().id(1));
  }
}
