package io.orrery.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.JsonRecords;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.text.StringEscapeUtils;

/**
 * A report as one page that needs no network and no other file. The page carries its data as JSON,
 * and its modules as data addresses in an import map.
 */
public final class HtmlReport {
  private static final String FRAME = "ui/report.js";
  private static final String SPECIFIER_PREFIX = "orrery/";

  /** The end of a static import. Type imports in comments do not end in a semicolon. */
  private static final Pattern RELATIVE_IMPORT = Pattern.compile("(?m) from '(\\.[\\w./-]++)';$");

  private static final String PAGE =
      """
      <!doctype html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="%s">
      <title>%s</title>
      <style>%s</style>
      <script type="application/json" id="data">%s</script>
      <script type="importmap">%s</script>
      <script type="module">%s</script>
      </head>
      <body><noscript>This report needs JavaScript.</noscript></body>
      </html>
      """;

  private HtmlReport() {}

  /**
   * Writes a report.
   *
   * @param view a module under {@code web/} whose {@code render(data)} returns an element
   * @param data a record or a JSON value
   */
  public static void write(Path file, String title, String view, Object data) throws IOException {
    Files.write(file, page(title, view, data).getBytes(UTF_8));
  }

  public static String page(String title, String view, Object data) {
    Map<String, String> modules = new TreeMap<>();
    pack(FRAME, modules);
    pack(view, modules);
    String importMap = json(Map.of("imports", modules));
    String start =
        "import { showReport } from '%s'; import { render } from '%s'; showReport(render);"
            .formatted(SPECIFIER_PREFIX + FRAME, SPECIFIER_PREFIX + view);
    String style = WebFiles.text("ui/base.css") + WebFiles.text("ui/parts.css");
    String policy =
        "default-src 'none'; base-uri 'none'; script-src data: %s %s; style-src %s"
            .formatted(digest(importMap), digest(start), digest(style));
    return PAGE.formatted(
        policy, StringEscapeUtils.escapeHtml4(title), style, json(data), importMap, start);
  }

  /** Adds a module and all that it imports. A data address has no folder, so imports get names. */
  private static void pack(String name, Map<String, String> modules) {
    if (modules.putIfAbsent(SPECIFIER_PREFIX + name, "") != null) {
      return;
    }
    String source =
        RELATIVE_IMPORT
            .matcher(WebFiles.text(name))
            .replaceAll(
                found -> {
                  String imported = URI.create(name).resolve(found.group(1)).getPath();
                  pack(imported, modules);
                  return Matcher.quoteReplacement(" from '" + SPECIFIER_PREFIX + imported + "';");
                });
    modules.put(
        SPECIFIER_PREFIX + name, "data:text/javascript;base64," + base64(source.getBytes(UTF_8)));
  }

  /** JSON in which no string can end the script element around it. */
  private static String json(Object value) {
    return new String(JsonRecords.toBytes(value), UTF_8).replace("<", "\\u003c");
  }

  private static String digest(String inline) {
    // A browser hashes the text after it has made all line ends alike.
    return "'sha256-" + base64(DigestUtils.sha256(inline.replace("\r\n", "\n"))) + "'";
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
