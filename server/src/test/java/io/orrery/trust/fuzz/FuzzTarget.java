package io.orrery.trust.fuzz;

/** Feeds one parser. Jazzer calls the two static methods by name. */
public final class FuzzTarget implements AutoCloseable {
  /** Inputs can change or delete what later ones need. */
  private static final int INPUTS_PER_SUBJECT = 500;

  private static FuzzTarget forJazzer;

  private final Parser parser;
  private Subject subject = new Subject();
  private int inputs;

  FuzzTarget(Parser parser) {
    this.parser = parser;
  }

  public static void fuzzerInitialize(String[] arguments) {
    forJazzer = new FuzzTarget(Parser.valueOf(arguments[0]));
  }

  public static void fuzzerTestOneInput(byte[] input) {
    forJazzer.feed(input);
  }

  void feed(byte[] input) {
    if (++inputs % INPUTS_PER_SUBJECT == 0) {
      subject.close();
      subject = new Subject();
    }
    parser.feed(subject, input);
  }

  @Override
  public void close() {
    subject.close();
  }
}
