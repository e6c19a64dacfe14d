package io.orrery.workload.recording;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A query's text, cut at its literals, so that queries which differ only in those count as one.
 *
 * @param between the text before, between and after the literals
 */
record QueryText(List<String> between, List<String> literals) {
  /** A property name in brackets, which stays; or else a string or a number. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "((?<=[\\w\\]])\\[\\s*+(?:STRING|\\d++)\\s*+])|STRING|(?<![\\w@.])\\d++(?:\\.\\d++)?(?![\\w.])"
              .replace("STRING", "(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+')"));

  static QueryText of(String text) {
    List<String> between = new ArrayList<>();
    List<String> literals = new ArrayList<>();
    Matcher token = TOKEN.matcher(text);
    int end = 0;
    while (token.find()) {
      if (token.group(1) == null) {
        between.add(text.substring(end, token.start()));
        literals.add(token.group());
        end = token.end();
      }
    }
    between.add(text.substring(end));
    return new QueryText(between, literals);
  }

  static String parameter(int literal) {
    return "@value" + (literal + 1);
  }

  /** The text with parameters in place of some of its literals. */
  String with(IntPredicate replaced) {
    var text = new StringBuilder(between.get(0));
    for (int index = 0; index < literals.size(); index++) {
      text.append(replaced.test(index) ? parameter(index) : literals.get(index))
          .append(between.get(index + 1));
    }
    return text.toString();
  }
}
