package io.orrery.files;

import io.orrery.model.JsonBoolean;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column, learnt from all of its cells. It is a number only if each of them is one
 * that loses nothing by it, so a column of postcodes is not text in some items and numbers in
 * others.
 */
final class CsvColumn {
  /** No leading zero or plus, no more digits than a double keeps, and no code such as 12E3. */
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("-?(?:0|[1-9]\\d{0,14}+)(?:\\.\\d{1,20}+)?+(?:[eE][+-]\\d\\d?)?+");

  /** A fraction in one country and thousands in another. */
  private static final Pattern GROUPED_OR_FRACTION = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

  private static final Pattern LOOKS_NUMERIC =
      Pattern.compile("[\\p{Sc}\\h(+\\u2212-]*+\\d[\\d.,'\\hEe]*+[\\p{Sc}%)-]?+");

  enum Type {
    TEXT,
    NUMBER,
    BOOLEAN
  }

  private record Cell(String text, Location location) {}

  private final String name;
  private final boolean decimalComma;
  private final @Nullable Type declared;
  private boolean allBooleans = true;
  private boolean anyNumber;
  private boolean anyClearFraction;

  /** How many more cells are numbers than are not. */
  private long numbersLead;

  private @Nullable Cell firstNonNumber;
  private @Nullable Cell firstAmbiguous;

  CsvColumn(String name, ReadOptions options) {
    this.name = name;
    this.decimalComma = options.decimalComma();
    if (name.equals("id")) {
      declared = Type.TEXT;
    } else if (isIn(options.numberColumns())) {
      declared = Type.NUMBER;
    } else {
      boolean text = options.textColumns().contains("*") || isIn(options.textColumns());
      declared = text ? Type.TEXT : null;
    }
  }

  private boolean isIn(Set<String> names) {
    return names.stream().anyMatch(name::equalsIgnoreCase);
  }

  String name() {
    return name;
  }

  /** Takes note of a cell that is not empty. */
  void learn(String cell, CsvRows rows, long line) {
    if (declared != null) {
      return;
    }
    allBooleans = allBooleans && (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false"));
    boolean isNumber = mayBeNumber(cell) && PLAIN_NUMBER.matcher(withDecimalPoint(cell)).matches();
    numbersLead += isNumber ? 1 : -1;
    if (firstNonNumber != null) {
      return;
    }
    if (!isNumber) {
      firstNonNumber = new Cell(cell, rows.at(line));
      return;
    }
    anyNumber = true;
    if (decimalComma || anyClearFraction || cell.indexOf('.') < 0) {
      return;
    }
    // Spreadsheets separate cells by semicolons where a point groups thousands.
    anyClearFraction = rows.separator() != ';' || !GROUPED_OR_FRACTION.matcher(cell).matches();
    if (firstAmbiguous == null) {
      firstAmbiguous = new Cell(cell, rows.at(line));
    }
  }

  private static boolean mayBeNumber(String cell) {
    return Character.isDigit(cell.charAt(cell.length() - 1));
  }

  Type type() {
    if (declared != null) {
      return declared;
    }
    if (anyNumber && obstacle() == null) {
      return Type.NUMBER;
    }
    return allBooleans && firstNonNumber != null ? Type.BOOLEAN : Type.TEXT;
  }

  /** The cell that keeps this column from being numbers. */
  private @Nullable Cell obstacle() {
    return firstNonNumber != null || anyClearFraction ? firstNonNumber : firstAmbiguous;
  }

  /** Why the column is text, if a user might have expected numbers. */
  Optional<String> notice() {
    Cell obstacle = obstacle();
    if (obstacle == null
        || !(anyNumber || numbersLead > 0 || LOOKS_NUMERIC.matcher(obstacle.text()).matches())) {
      return Optional.empty();
    }
    boolean comma = !decimalComma && obstacle.text().matches("-?[\\d.]+,\\d+");
    return Optional.of(
        "%s: The column '%s' stays text because of '%s'. For numbers, add %s."
            .formatted(
                obstacle.location(),
                name,
                obstacle.text(),
                comma ? "--decimal-comma if the comma starts a fraction" : "--number " + name));
  }

  /**
   * The value of a cell that is not empty.
   *
   * @throws NumberFormatException if the column was declared a number and the cell is none
   */
  JsonValue valueOf(String cell) {
    return switch (type()) {
      case TEXT -> new JsonString(cell);
      case BOOLEAN -> JsonBoolean.of(cell.equalsIgnoreCase("true"));
      case NUMBER -> number(withDecimalPoint(cell.strip()));
    };
  }

  private static JsonNumber number(String text) {
    var number = new BigDecimal(text);
    if (number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE) {
      return JsonNumber.of(number.longValue());
    }
    double value = number.doubleValue();
    if (Double.isInfinite(value)) {
      throw new NumberFormatException(text);
    }
    return JsonNumber.of(value);
  }

  private String withDecimalPoint(String cell) {
    if (!decimalComma) {
      return cell;
    }
    boolean grouped = cell.indexOf('.') > 0 && cell.matches("-?\\d{1,3}(\\.\\d{3})+(,\\d+)?");
    // Any other point has no meaning here, and must spoil the number.
    return cell.replace(".", grouped ? "" : "?").replace(',', '.');
  }
}
