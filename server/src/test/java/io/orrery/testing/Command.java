package io.orrery.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** A finished run of the command line, in this process. */
public record Command(int exitCode, String out, String err) {
  public static Command run(Object... words) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] arguments = Stream.of(words).map(Object::toString).toArray(String[]::new);
    int exitCode = Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
    return new Command(exitCode, out.toString(), err.toString());
  }

  /** Runs a client command against a server. */
  public static Command against(TestServer server, Object... words) {
    return run(
        Stream.concat(Stream.of(words), Stream.of("--endpoint", server.endpoint())).toArray());
  }

  public Command exited(int expected) {
    assertThat(exitCode).as("%s%s", out, err).isEqualTo(expected);
    return this;
  }
}
