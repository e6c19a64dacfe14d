package io.orrery.sql.function;

import java.util.ArrayList;
import java.util.List;

/**
 * The pattern of a LIKE.
 *
 * @param prefix the literal text before the first wildcard
 */
public record LikePattern(String regex, String prefix, Shape shape) {
  /** What follows the prefix. */
  public enum Shape {
    NOTHING,
    ANY_TEXT,
    MORE
  }

  public static LikePattern parse(String pattern, String escape) {
    List<StringBuilder> segments = new ArrayList<>(List.of(new StringBuilder()));
    var prefix = new StringBuilder();
    Shape shape = Shape.NOTHING;
    int lastBracket = pattern.lastIndexOf(']');
    int at = 0;
    while (at < pattern.length()) {
      boolean escaped =
          !escape.isEmpty() && pattern.startsWith(escape, at) && at + 1 < pattern.length();
      int point = pattern.codePointAt(escaped ? ++at : at);
      at += Character.charCount(point);
      StringBuilder segment = segments.get(segments.size() - 1);
      if (!escaped && point == '%') {
        segments.add(new StringBuilder());
        shape = shape == Shape.MORE ? shape : Shape.ANY_TEXT;
      } else if (!escaped && point == '_') {
        segment.append('.');
        shape = Shape.MORE;
      } else if (!escaped && point == '[' && at < lastBracket) {
        int close = pattern.indexOf(']', at + 1);
        segment.append(characterClass(pattern.substring(at, close)));
        at = close + 1;
        shape = Shape.MORE;
      } else {
        segment.append(quote(point));
        if (shape == Shape.NOTHING) {
          prefix.appendCodePoint(point);
        } else {
          shape = Shape.MORE;
        }
      }
    }
    return new LikePattern(join(segments), prefix.toString(), shape);
  }

  /** The first place that fits a middle segment is always the best, so it is never retried. */
  private static String join(List<StringBuilder> segments) {
    var regex = new StringBuilder(segments.get(0));
    for (int i = 1; i < segments.size(); i++) {
      regex
          .append(i < segments.size() - 1 ? "(?>.*?" : "(?:.*")
          .append(segments.get(i))
          .append(')');
    }
    return regex.toString();
  }

  private static String characterClass(String set) {
    boolean negated = set.length() > 1 && set.startsWith("^");
    int[] points = set.substring(negated ? 1 : 0).codePoints().toArray();
    var regex = new StringBuilder(negated ? "[^" : "[");
    for (int i = 0; i < points.length; i++) {
      regex.append(points[i] == '-' && i > 0 && i < points.length - 1 ? "-" : quote(points[i]));
    }
    return regex.append(']').toString();
  }

  private static String quote(int point) {
    return "\\x{" + Integer.toHexString(point) + "}";
  }
}
