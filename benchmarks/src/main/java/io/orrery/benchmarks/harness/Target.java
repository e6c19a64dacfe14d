package io.orrery.benchmarks.harness;

/** The range in which a ratio or a figure should lie. */
public record Target(double least, double most) {
  public static final Target NONE = atLeast(Double.NEGATIVE_INFINITY);

  public static Target atLeast(double least) {
    return new Target(least, Double.POSITIVE_INFINITY);
  }

  public static Target atMost(double most) {
    return new Target(Double.NEGATIVE_INFINITY, most);
  }

  String verdictOn(Figure figure) {
    if (equals(NONE)) {
      return "";
    }
    String bound =
        Double.isFinite(least)
            ? "at least " + new Figure(least, figure.unit())
            : "at most " + new Figure(most, figure.unit());
    return bound + (figure.value() >= least && figure.value() <= most ? ": met" : ": **missed**");
  }
}
