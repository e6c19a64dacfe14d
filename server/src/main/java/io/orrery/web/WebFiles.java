package io.orrery.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The console's and the reports' files, by their path under {@code web/}. */
public final class WebFiles {
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "vendor/echarts.js", "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.esm.min.js");

  /** No name can climb out of the folder, or name a folder. */
  private static final Pattern NAME = Pattern.compile("(?:[a-z-]++/){0,4}[a-z-]++\\.[a-z]++");

  private WebFiles() {}

  public static Optional<byte[]> read(String name) {
    if (!NAME.matcher(name).matches()) {
      return Optional.empty();
    }
    String resource = LIBRARIES.getOrDefault(name, "/web/" + name);
    try (InputStream in = WebFiles.class.getResourceAsStream(resource)) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String text(String name) {
    return new String(
        read(name).orElseThrow(() -> new IllegalStateException("No web file " + name)), UTF_8);
  }
}
