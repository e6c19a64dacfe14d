package io.orrery.cli.serve.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.testing.Command;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EmulatorArgumentsTest {
  private static final String LEGACY = "AZURE_COSMOS_EMULATOR_";

  @Test
  void flagsAndVariablesBecomeOrrerysOptions() {
    var arguments =
        of(
            "--data-path /d --cert-path=c.pfx --enable-init-data --burst",
            Map.of("PORT", "9", "CERT_SECRET", "a b=c", "PROTOCOL", "https", "HOME", "/root"));
    assertThat(arguments.translated())
        .containsExactlyInAnyOrder(
            "--port=9",
            "--data=/d",
            "--certificate=c.pfx",
            "--certificate-password=a b=c",
            "--init=/init",
            "--burst");
    assertThat(arguments.notices())
        .containsExactly("Reading the emulator variables CERT_SECRET, PORT, PROTOCOL.");
  }

  @Test
  void orrerysFlagsBeatTheEmulatorsWhichBeatVariables() {
    Map<String, String> variables = Map.of("PORT", "1", "DATA_PATH", "/variable");
    assertThat(of("--data-path /flag --port 2", variables).translated())
        .containsExactly("--data=/flag", "--port", "2");
    assertThat(of("--in-memory", variables).translated())
        .containsExactly("--port=1", "--in-memory");
    assertThat(of("--no-emulator-variables", variables).translated()).hasSize(1);
  }

  @Test
  void theContainerListensEverywhereAndNeverThrottlesUnlessTold() {
    assertThat(of("--container", Map.of()).translated())
        .contains("--host=0.0.0.0", "--throttle=never", "--health-port=8080", "--data=/data");
    assertThat(of("--container --throttle always", Map.of()).translated())
        .doesNotContain("--throttle=never");
    assertThat(of("--burst", Map.of(LEGACY + "ARGS", "/AllowNetworkAccess")).translated())
        .containsExactly("--burst");
  }

  @Test
  void pythonsSpellingsAreUnderstood() {
    var arguments =
        of(
            "--container",
            Map.of(
                LEGACY + "PARTITION_COUNT",
                "None",
                LEGACY + "ENABLE_DATA_PERSISTENCE",
                "False",
                LEGACY + "IP_ADDRESS_OVERRIDE",
                "10.0.0.2",
                LEGACY + "KEY",
                "a2V5"));
    assertThat(arguments.translated())
        .contains("--in-memory=true", "--host-name=10.0.0.2", "--account-key=a2V5")
        .doesNotContain("--data=/data");
    assertThat(arguments.notices())
        .noneMatch(notice -> notice.contains("Warning") || notice.contains("a2V5"));
  }

  @Test
  void windowsSwitchesAreReadInAnyCase() {
    String switches =
        "/port=9 -DataPath=\"/my data\" /Consistency=Strong /DisableRateLimiting /EnableAadAuthentication /NoUI";
    var arguments = of("--burst", Map.of(LEGACY + "ARGS", switches));
    assertThat(arguments.translated())
        .containsExactlyInAnyOrder(
            "--port=9",
            "--data=/my data",
            "--consistency=Strong",
            "--throttle=never",
            "--accept-any-token=true",
            "--burst");
    assertThat(arguments.notices()).last().asString().endsWith("lacks: /NoUI.");
  }

  @Test
  void whatOrreryLacksGetsOneWarning() {
    var arguments =
        of(
            "--explorer-port 1234 --enable-otlp true",
            Map.of("ENABLE_TELEMETRY", "false", LEGACY + "PARTITION_COUNT", "3"));
    assertThat(arguments.translated()).isEmpty();
    assertThat(arguments.notices())
        .filteredOn(notice -> notice.startsWith("Warning"))
        .singleElement()
        .asString()
        .endsWith(LEGACY + "PARTITION_COUNT, --explorer-port, --enable-otlp.");
  }

  @Test
  void translatedOptionsAreParsedAndCheckedLikeAnyOther() {
    assertThat(serve("--default-consistency-level", "Sometimes").exited(2).err())
        .contains("--consistency");
    assertThat(serve("--key-file", "absent.key").exited(1).err()).contains("no file absent.key");
    assertThat(serve("--health-port", "70000").exited(2).err()).contains("from 0 to 65535");
  }

  private static Command serve(String option, String value) {
    return Command.run(
        "serve", "--no-emulator-variables", "--in-memory", "--port=0", option, value);
  }

  private static EmulatorArguments of(String line, Map<String, String> environment) {
    return new EmulatorArguments(List.of(line.split(" ")), environment);
  }
}
