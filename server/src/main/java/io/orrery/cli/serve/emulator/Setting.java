package io.orrery.cli.serve.emulator;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A setting of Microsoft's emulators: its spellings, and what Orrery makes of it. */
enum Setting {
  PORT(Use.as("--port"), "--port", "PORT", "/port"),
  HEALTH_PORT(Use.as("--health-port"), "--health-port"),
  DATA(Use.as("--data"), "--data-path", "DATA_PATH", "/datapath"),
  KEY(Use.as("--account-key"), "AZURE_COSMOS_EMULATOR_KEY", "/key"),
  KEY_FILE(Use.as("--account-key-file"), "--key-file", "KEY_FILE", "/keyfile"),
  CERTIFICATE(Use.as("--certificate"), "--cert-path", "CERT_PATH"),
  CERTIFICATE_PASSWORD(Use.as("--certificate-password"), "CERT_SECRET"),
  CONSISTENCY(Use.as("--consistency"), "--default-consistency-level", "/consistency"),
  HOST_NAME(
      Use.as("--host-name"),
      "--gateway-endpoint",
      "GATEWAY_PUBLIC_ENDPOINT",
      "AZURE_COSMOS_EMULATOR_IP_ADDRESS_OVERRIDE"),

  // These mean something only together with others; see EmulatorArguments.
  LEGACY_CERTIFICATE(Use.COMBINED, "AZURE_COSMOS_EMULATOR_CERTIFICATE"),
  PERSISTENCE(Use.COMBINED, "AZURE_COSMOS_EMULATOR_ENABLE_DATA_PERSISTENCE"),
  INIT_DATA(Use.COMBINED, "--enable-init-data", "ENABLE_INIT_DATA"),
  INIT_PATH(Use.COMBINED, "--init-path", "INIT_PATH"),
  RATE_LIMITING(Use.COMBINED, "/enableratelimiting"),
  NO_RATE_LIMITING(Use.COMBINED, "/disableratelimiting"),
  ENTRA_ID(Use.COMBINED, "/enableaadauthentication"),

  /** TLS and plain HTTP are both served, whichever is asked for. */
  PROTOCOL(Use.COMBINED, "--protocol", "PROTOCOL"),

  /** Orrery sends nothing anywhere, so only a request to switch these on goes unmet. */
  REPORTING(
      Use.LACKING_IF_ON,
      "--enable-telemetry",
      "ENABLE_TELEMETRY",
      "--enable-otlp",
      "ENABLE_OTLP_EXPORTER",
      "--enable-console",
      "ENABLE_CONSOLE_EXPORTER",
      "--verbose",
      "VERBOSE"),

  OTHER(
      Use.LACKING,
      "--enable-explorer",
      "ENABLE_EXPLORER",
      "--explorer-port",
      "EXPLORER_PORT",
      "--explorer-protocol",
      "EXPLORER_PROTOCOL",
      "--log-level",
      "LOG_LEVEL",
      "--query-buffer-size",
      "QUERY_BUFFER_SIZE_KB");

  /** What becomes of a setting's value. */
  record Use(@Nullable String option, Predicate<String> isUnmet) {
    static final Use COMBINED = new Use(null, value -> false);
    static final Use LACKING = new Use(null, value -> true);
    static final Use LACKING_IF_ON = new Use(null, Boolean::parseBoolean);

    static Use as(String option) {
      return new Use(option, value -> false);
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // Its predicate has no state.
  final Use use;

  private final String spellings;

  Setting(Use use, String... spellings) {
    this.use = use;
    this.spellings = String.join(" ", spellings);
  }

  /** The setting with this flag, variable or lower-case Windows switch. */
  static Optional<Setting> spelt(String spelling) {
    return Stream.of(values())
        .filter(setting -> List.of(setting.spellings.split(" ", -1)).contains(spelling))
        .findFirst();
  }
}
