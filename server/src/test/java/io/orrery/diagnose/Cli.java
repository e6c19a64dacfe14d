package io.orrery.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.cli.Main;
import io.orrery.diagnose.findings.Diagnosis;
import io.orrery.model.JsonRecords;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** A finished run of the command line. */
record Cli(int exitCode, String out, String err) {
  static Cli run(Object... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] words =
        Stream.of(args)
            .flatMap(arg -> arg instanceof Collection<?> many ? many.stream() : Stream.of(arg))
            .map(Object::toString)
            .toArray(String[]::new);
    return new Cli(
        Main.run(new PrintWriter(out), new PrintWriter(err), words),
        out.toString(),
        err.toString());
  }

  record Diagnoses(List<Diagnosis> containers, List<String> notes) {}

  static Diagnoses diagnoseAll(Object... args) {
    String json =
        run(Stream.concat(Stream.of("diagnose", "--json"), Stream.of(args)).toArray())
            .succeeded()
            .out();
    return JsonRecords.parse(json.getBytes(UTF_8), Diagnoses.class);
  }

  static Diagnosis diagnose(Object... args) {
    List<Diagnosis> all = diagnoseAll(args).containers();
    assertThat(all).hasSize(1);
    return all.get(0);
  }

  Cli succeeded() {
    assertThat(exitCode).as(err).isZero();
    return this;
  }
}
