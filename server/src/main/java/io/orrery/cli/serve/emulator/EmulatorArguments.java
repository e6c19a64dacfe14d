package io.orrery.cli.serve.emulator;

import io.orrery.model.protocol.AccountKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The arguments of {@code serve}, with the emulators' flags and variables put into Orrery's words.
 * Orrery's own flags beat the emulators' flags, which beat variables, which beat the defaults of
 * {@code --container}.
 */
public final class EmulatorArguments {
  public static final String CONTAINER = "--container";
  public static final String NO_VARIABLES = "--no-emulator-variables";

  private static final String LEGACY_PREFIX = "AZURE_COSMOS_EMULATOR_";
  private static final String LEGACY_ARGUMENTS = LEGACY_PREFIX + "ARGS";
  private static final String LEGACY_DATA = "/tmp/cosmos/appdata";

  /** Testcontainers for Python copies the certificate from here, and fails without it. */
  private static final String LEGACY_CERTIFICATE =
      LEGACY_DATA + "/.system/profiles/Client/AppData/Local/CosmosDBEmulator/emulator.pem";

  private static final Pattern WINDOWS_SWITCH =
      Pattern.compile("(?:^|\\s)[/-](\\w+)(?:=(?:\"([^\"]*)\"|(\\S*)))?");

  /** Options of which a command line may have only one. */
  private static final List<Set<String>> RIVALS =
      List.of(
          Set.of("--data", "--in-memory", "--cluster"),
          Set.of("--account-key", "--account-key-file"));

  private final List<String> own = new ArrayList<>();
  private final Map<Setting, String> settings = new EnumMap<>(Setting.class);
  private final List<String> usedVariables = new ArrayList<>();
  private final List<String> ignored = new ArrayList<>();

  public EmulatorArguments(List<String> arguments, Map<String, String> environment) {
    if (!arguments.contains(NO_VARIABLES)) {
      new TreeMap<>(environment).forEach(this::readVariable);
    }
    Deque<String> rest = new ArrayDeque<>(arguments);
    while (!rest.isEmpty()) {
      readArgument(rest.remove(), rest);
    }
  }

  private void readVariable(String name, String value) {
    // Python passes an unset value as None.
    if (value.isEmpty() || value.equals("None")) {
      return;
    }
    Optional<Setting> setting = Setting.spelt(name);
    if (name.equals(LEGACY_ARGUMENTS)) {
      usedVariables.add(name);
      WINDOWS_SWITCH.matcher(value).results().forEach(this::readSwitch);
    } else if (setting.isPresent() || name.startsWith(LEGACY_PREFIX)) {
      if (take(setting.orElse(Setting.OTHER), name, value)) {
        usedVariables.add(name);
      }
    }
  }

  private void readSwitch(MatchResult found) {
    String name = "/" + found.group(1);
    String value = Objects.toString(found.group(2), Objects.toString(found.group(3), "true"));
    take(Setting.spelt(name.toLowerCase(Locale.ROOT)).orElse(Setting.OTHER), name, value);
  }

  private void readArgument(String argument, Deque<String> rest) {
    String[] parts = argument.split("=", 2);
    Setting setting = argument.startsWith("--") ? Setting.spelt(parts[0]).orElse(null) : null;
    if (setting == null || parts[0].equals(setting.use.option())) {
      own.add(argument);
    } else if (parts.length == 2) {
      take(setting, parts[0], parts[1]);
    } else if (!rest.isEmpty() && !rest.element().startsWith("--")) {
      take(setting, parts[0], rest.remove());
    } else if (setting.use.option() != null) {
      // It lacks its value, which the parser will say.
      own.add(setting.use.option());
    } else {
      take(setting, parts[0], "true");
    }
  }

  private boolean take(Setting setting, String spelling, String value) {
    if (setting.use.isUnmet().test(value)) {
      ignored.add(spelling);
      return false;
    }
    settings.put(setting, value);
    return true;
  }

  /** The arguments to parse. */
  public List<String> translated() {
    Map<String, String> options = new LinkedHashMap<>();
    if (own.contains(CONTAINER)) {
      addContainerDefaults(options);
    }
    addCombined(options);
    settings.forEach(
        (setting, value) -> {
          String option = setting.use.option();
          if (option != null) {
            set(options, option, value);
          }
        });
    own.forEach(argument -> options.keySet().removeAll(rivalsOf(argument.split("=", 2)[0])));
    Stream<String> implied =
        options.entrySet().stream().map(option -> option.getKey() + "=" + option.getValue());
    return Stream.concat(implied, own.stream()).toList();
  }

  private static void addContainerDefaults(Map<String, String> options) {
    options.put("--host", "0.0.0.0");
    options.put("--allow-well-known-key", "true");
    options.put("--throttle", "never");
    options.put("--health-port", "8080");
    options.put("--data", "/data");
    options.put("--export-certificate", LEGACY_CERTIFICATE);
  }

  private void addCombined(Map<String, String> options) {
    if (settings.containsKey(Setting.PERSISTENCE) && !isOn(Setting.PERSISTENCE)) {
      set(options, "--in-memory", "true");
    } else if (isOn(Setting.PERSISTENCE) && own.contains(CONTAINER)) {
      set(options, "--data", LEGACY_DATA);
    }
    if (isOn(Setting.INIT_DATA)) {
      options.put("--init", settings.getOrDefault(Setting.INIT_PATH, "/init"));
    }
    String certificate = settings.get(Setting.LEGACY_CERTIFICATE);
    if (certificate != null) {
      options.put("--certificate", certificate);
      options.put(
          "--certificate-password", settings.getOrDefault(Setting.KEY, AccountKey.WELL_KNOWN));
    }
    if (isOn(Setting.RATE_LIMITING) || isOn(Setting.NO_RATE_LIMITING)) {
      options.put("--throttle", isOn(Setting.RATE_LIMITING) ? "provisioned" : "never");
    }
    if (isOn(Setting.ENTRA_ID)) {
      options.put("--accept-any-token", "true");
    }
  }

  private boolean isOn(Setting setting) {
    return Boolean.parseBoolean(settings.get(setting));
  }

  private static void set(Map<String, String> options, String option, String value) {
    options.keySet().removeAll(rivalsOf(option));
    options.put(option, value);
  }

  private static Set<String> rivalsOf(String option) {
    return RIVALS.stream().filter(set -> set.contains(option)).findFirst().orElse(Set.of(option));
  }

  /** What to tell the user. Names such as PORT are common, so their use must not be a surprise. */
  public List<String> notices() {
    List<String> notices = new ArrayList<>();
    if (!usedVariables.isEmpty()) {
      notices.add("Reading the emulator variables " + String.join(", ", usedVariables) + ".");
    }
    if (!ignored.isEmpty()) {
      notices.add(
          "Warning: ignoring settings that Orrery lacks: " + String.join(", ", ignored) + ".");
    }
    return notices;
  }
}
