package io.orrery.sdk;

import io.orrery.sdk.harness.Node;
import io.orrery.sdk.harness.Orrery;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each file in {@code js/test}, or those whose names contain {@code $ORRERY_JS_TESTS}. */
class JavaScriptSdkTest {
  static Stream<String> files() {
    String wanted = System.getenv().getOrDefault("ORRERY_JS_TESTS", "");
    return Stream.of(Node.DIRECTORY.resolve("test").toFile().list())
        .filter(name -> name.contains(wanted))
        .sorted();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void passes(String file) {
    Node.test(Orrery.shared(), "test/" + file);
  }
}
