package io.orrery.sql.syntax;

import io.orrery.model.JsonNumber;
import io.orrery.sql.grammar.SqlLexer;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/** Reads the text of number and string tokens. */
final class Literals {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(u....|.)");
  private static final Pattern SHORT_INTEGER = Pattern.compile("\\d{1,19}");

  private Literals() {}

  /** The sign is read with the digits, since the lowest 64-bit integer has no positive twin. */
  static JsonNumber number(Token token, boolean negative) {
    String digits = token.getText();
    String signed = negative ? "-" + digits : digits;
    boolean hex = token.getType() == SqlLexer.HEX;
    if (hex ? digits.length() <= 18 : SHORT_INTEGER.matcher(digits).matches()) {
      BigInteger exact = hex ? new BigInteger(digits.substring(2), 16) : new BigInteger(digits);
      exact = negative ? exact.negate() : exact;
      if (exact.bitLength() < Long.SIZE) {
        return JsonNumber.of(exact.longValue());
      }
    }
    double value = Double.parseDouble(hex ? signed + "p0" : signed);
    if (Double.isInfinite(value)) {
      throw SqlError.INVALID_NUMBER.at(
          QueryParser.spanOf(token, token), "Syntax error, the number is too large.");
    }
    return JsonNumber.of(value);
  }

  static String string(Token token) {
    String quoted = token.getText();
    return ESCAPE
        .matcher(quoted.substring(1, quoted.length() - 1))
        .replaceAll(match -> Matcher.quoteReplacement(unescape(match.group(1))));
  }

  private static String unescape(String escape) {
    return switch (escape.charAt(0)) {
      case 'u' -> String.valueOf((char) Integer.parseInt(escape.substring(1), 16));
      case '/' -> "/";
      default -> ("\\" + escape).translateEscapes();
    };
  }
}
