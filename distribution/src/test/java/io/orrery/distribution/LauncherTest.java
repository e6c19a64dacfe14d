package io.orrery.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code ./orrery}, in a pretend checkout whose Maven and Java only say how they were called. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class LauncherTest {
  @TempDir Path temporary;
  private Path checkout;
  private Path source;
  private Path tools;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = temporary.resolve("my checkout");
    for (String name : List.of("orrery", "bin/orrery")) {
      script(checkout.resolve(name), Files.readString(Shell.ROOT.resolve(name)));
    }
    source = Files.createDirectories(checkout.resolve("server/src/main")).resolve("A.java");
    for (Path file :
        List.of(source, checkout.resolve("pom.xml"), checkout.resolve("server/pom.xml"))) {
      Files.createFile(file);
    }
    tools = temporary.resolve("tools");
    maven("mkdir -p server/target/lib; touch server/target/orrery.jar");
    script(tools.resolve("bin/java"), "#!/bin/sh\nprintf '%s\\n' \"$$\" \"$@\"\nexit 7\n");
  }

  @Test
  void itBuildsOnceAndAgainWhenASourceIsNewer() throws Exception {
    assertThat(run("--version").err()).contains("Building", "maven speaks");
    assertThat(run("--version").err()).isEmpty();

    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));
    Shell.Result rebuilt = run("--version");
    assertThat(rebuilt.err()).contains("Building");
    assertThat(rebuilt.out()).doesNotContain("maven speaks");
  }

  @Test
  void argumentsAndTheExitCodePassUnchanged() throws Exception {
    Shell.Result result = run("query", "SELECT * FROM c WHERE c.a = '$HOME é'", "", "*");
    assertThat(result.out()).endsWith("\nquery\nSELECT * FROM c WHERE c.a = '$HOME é'\n\n*\n");
    assertThat(result.exitCode()).isEqualTo(7);
  }

  @Test
  void javaReplacesTheScriptEvenThroughALink() throws Exception {
    Path link = Files.createSymbolicLink(temporary.resolve("link"), checkout.resolve("orrery"));
    Process process = withTools(Shell.command(temporary, link, "serve")).start();
    List<String> lines = process.inputReader().lines().toList();
    assertThat(lines).first().isEqualTo(Long.toString(process.pid()));
    assertThat(lines).anyMatch(line -> line.endsWith("my checkout/config/jvm/long.options"));
  }

  @Test
  void twoAtOnceBuildOnce() throws Exception {
    maven("echo >> builds; sleep 0.3; mkdir -p server/target/lib; touch server/target/orrery.jar");
    Process other = withTools(Shell.command(checkout, "./orrery")).start();
    assertThat(run().exitCode()).isEqualTo(7);
    assertThat(other.waitFor()).isEqualTo(7);
    assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(1);
  }

  @Test
  void aFailedBuildRunsNothingAndBlocksNoLaterOne() throws Exception {
    maven("exit 1");
    Shell.Result failed = run("serve");
    assertThat(failed).extracting(Shell.Result::exitCode, Shell.Result::out).containsExactly(1, "");
    assertThat(failed.err()).contains("The build failed.");
    assertThat(run("serve").err()).contains("Building").doesNotContain("Waiting");
  }

  @Test
  void aWrongJavaHomeIsNamed() throws Exception {
    Files.delete(tools.resolve("bin/java"));
    assertThat(run("serve").err()).contains("JAVA_HOME is " + tools);
  }

  private void maven(String work) throws IOException {
    script(tools.resolve("bin/mvn"), "#!/bin/sh\necho maven speaks\n" + work + "\n");
  }

  private static void script(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
  }

  private Shell.Result run(String... arguments) throws Exception {
    ProcessBuilder command = Shell.command(temporary, checkout.resolve("orrery"));
    command.command().addAll(List.of(arguments));
    return Shell.run(withTools(command));
  }

  private ProcessBuilder withTools(ProcessBuilder command) {
    command.environment().put("JAVA_HOME", tools.toString());
    command.environment().put("PATH", tools.resolve("bin") + ":" + System.getenv("PATH"));
    return command;
  }
}
