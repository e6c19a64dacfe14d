package io.orrery.cli.serve.init;

import io.orrery.cli.common.CommandException;
import io.orrery.files.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/**
 * One command of a Cosmos DB Shell script.
 *
 * @param options by name, in lower case and without dashes
 */
record ShellCommand(
    Location location, String name, List<String> words, Map<String, String> options) {
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "(?<end>\\R|;|\\z)",
              "(?<blank>[\\h\\uFEFF]++|#.*+)",
              "--?(?<option>[A-Za-z][\\w-]*+)[=:]?",
              "'(?<single>(?:[^']++|'')*+)'",
              "\"(?<double>(?:[^\"\\\\]++|\\\\.)*+)\"",
              "(?<bare>[^\\s;|'\"{}$]++)"));

  /** Splits a script into commands. Variables, blocks and pipes are refused. */
  static List<ShellCommand> parse(String file, String text) {
    List<ShellCommand> commands = new ArrayList<>();
    List<String> words = new ArrayList<>();
    Map<String, String> options = new HashMap<>();
    String option = null;
    long line = 1;
    var start = new Location(file, line);
    Matcher token = TOKEN.matcher(text);
    for (int at = 0; ; at = token.end()) {
      if (!token.region(at, text.length()).lookingAt()) {
        throw new CommandException(
            "%s: Cannot read past %s. Close each quote; variables, blocks and pipes are not"
                + " supported.",
            new Location(file, line), text.charAt(at));
      }
      line += token.group().chars().filter(unit -> unit == '\n').count();
      if (token.group("end") != null) {
        if (!words.isEmpty()) {
          commands.add(of(start, words, options));
        }
        if (token.group().isEmpty()) {
          return commands;
        }
        words.clear();
        options.clear();
        option = null;
        start = new Location(file, line);
      } else if (token.group("option") != null) {
        option = token.group("option").toLowerCase(Locale.ROOT);
        options.put(option, "");
      } else if (token.group("blank") == null && option == null) {
        words.add(wordOf(token));
      } else if (token.group("blank") == null) {
        options.put(option, wordOf(token));
        option = null;
      }
    }
  }

  private static ShellCommand of(Location start, List<String> words, Map<String, String> options) {
    String name = words.get(0).toLowerCase(Locale.ROOT);
    List<String> rest = List.copyOf(words.subList(1, words.size()));
    return new ShellCommand(start, name, rest, Map.copyOf(options));
  }

  private static String wordOf(Matcher token) {
    if (token.group("single") != null) {
      return token.group("single").replace("''", "'");
    }
    return token.group("double") != null
        ? StringEscapeUtils.unescapeJson(token.group("double"))
        : token.group("bare");
  }

  /** Throws unless the command has so many words, and no options but these. */
  void require(int fewestWords, int mostWords, String... known) {
    if (words.size() < fewestWords || words.size() > mostWords) {
      throw new IllegalArgumentException(name + " has too many or too few arguments.");
    }
    for (String option : options.keySet()) {
      if (!List.of(known).contains(option)) {
        throw new IllegalArgumentException(name + " does not support the option " + option + ".");
      }
    }
  }
}
