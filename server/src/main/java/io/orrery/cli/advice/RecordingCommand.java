package io.orrery.cli.advice;

import io.orrery.cli.common.ClientCommand;
import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.workload.Workload;
import io.orrery.workload.WorkloadWriter;
import io.orrery.workload.recording.Recorder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code orrery recording}. */
@Command(
    name = "recording",
    description =
        "Print a container's recorded operations as a workload file; or clear or stop recording.")
public final class RecordingCommand extends ClientCommand {
  private static final ResourcePath ALL = ResourcePath.of("recording").inOrreryApi();
  private static final List<String> HEADING =
      List.of(
          "A workload for orrery advise, check and load.",
          "A test run shows which operations there are, not production's rates or skew. Set each",
          "perSecond, and add throughput, items, sizes and hot where you know them.");

  @Parameters(
      arity = "0..1",
      paramLabel = "DB/CONTAINER",
      description = "The container, even a deleted one.")
  private @Nullable ContainerName name;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Operations a second in all. Default: 100.")
  private double rate = 100;

  @Option(
      names = "--clear",
      description = "Forget the container's recording or, with none named, all.")
  private boolean clear;

  @Option(names = "--off", description = "Stop recording, for every container.")
  private boolean off;

  @Option(names = "--on", description = "Start again.")
  private boolean on;

  @Override
  protected int run(OrreryClient client) {
    if ((on && off) || ((on || off) && name != null)) {
      throw wrongUsage(
          "Give one of --on and --off, and no container: they switch recording for all.");
    }
    if (on || off) {
      client.call(Verb.PUT, ALL, new Recorder.State(on));
    }
    if (clear) {
      client.call(Verb.DELETE, name == null ? ALL : name.orreryPath("recording"));
      note("Cleared %s.", name == null ? "every recording" : "the recording of " + name);
    }
    if (name == null) {
      printState(client.get(ALL, Recorder.State.class));
    } else if (!clear) {
      printWorkload(new ServerSide(client.container(name)).recording().workload().atRate(rate));
    }
    return SUCCESS;
  }

  private void printState(Recorder.State state) {
    if (json()) {
      printJson(state);
    } else {
      out().println("Recording is " + (state.enabled() ? "on." : "off."));
    }
  }

  private void printWorkload(Workload workload) {
    if (json()) {
      printJson(WorkloadWriter.toJson(workload));
    } else {
      out().print(toYaml(workload));
    }
  }

  static String toYaml(Workload workload) {
    return WorkloadWriter.toYaml(workload, HEADING);
  }
}
