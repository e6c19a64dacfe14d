package io.orrery.files;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.Limits;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The items of a JSON file: objects one after another, in arrays, or in pages of the REST API.
 *
 * <p>A parser cannot go on after an error, so each item gets a parser of its own, and this class
 * steps over the punctuation between items. After a broken item it resumes at the next line that
 * opens an object and is indented no deeper, which suits JSON Lines and indented files alike.
 */
final class JsonItems implements ItemSource {
  /** Room for the largest item with generous indentation. */
  private static final int MAX_ITEM_CHARS = 4 * Limits.ITEM_BYTES;

  private static final String DOCUMENTS = "Documents";
  private static final String METADATA = "\"_\\w++\"\\s*+:\\s*+(?:\"[^\"]*+\"|\\d++)\\s*+";
  private static final Pattern PAGE_START =
      Pattern.compile("\\{\\s*+(?:" + METADATA + ",\\s*+){0,9}\"Documents\"\\s*+:\\s*+\\[");
  private static final Pattern PAGE_END = Pattern.compile("]\\s*+(?:,\\s*+" + METADATA + "){0,9}}");
  private static final Pattern BARE_ELEMENT = Pattern.compile("[\\w.+-]++(?=\\s*+[,\\]])");

  /** Where Jackson's messages turn from the text to Jackson's own settings. */
  private static final Pattern PARSER_ADVICE =
      Pattern.compile("(?s)(: enable `|, from `| \\((start marker|for \\w+ start|not recog)).*");

  private static final String NOT_AN_OBJECT = "An item must be a JSON object.";

  private enum Enclosure {
    NONE,
    ARRAY,
    PAGE
  }

  private record Parsed(JsonValue value, int length) {}

  private final TextFile file;
  private final TextWindow text;
  private final Consumer<Problem> problems;
  private Enclosure enclosure = Enclosure.NONE;
  private long itemLine;

  JsonItems(TextFile file, Consumer<Problem> problems) {
    this.file = file;
    this.text = new TextWindow(file.reader());
    this.problems = problems;
  }

  @Override
  public Location location() {
    return new Location(file.name(), itemLine);
  }

  @Override
  public @Nullable JsonObject next() {
    try {
      for (int first = text.skipBlanks(); first != TextWindow.END; first = text.skipBlanks()) {
        itemLine = text.line();
        JsonObject item = skipPunctuation(first) ? null : readItem(first);
        if (item != null) {
          return item;
        }
      }
      if (enclosure != Enclosure.NONE) {
        report("The file ends before its array does. Is it cut short?");
      }
    } catch (IOException e) {
      problems.accept(file.unreadableFrom(text.line(), e));
    }
    return null;
  }

  private boolean skipPunctuation(int first) throws IOException {
    // Files joined end to end keep their byte order marks.
    int length = first == ',' || first == '\uFEFF' ? 1 : 0;
    if (first == '[' && enclosure == Enclosure.NONE) {
      length = 1;
      enclosure = Enclosure.ARRAY;
    } else if (first == ']' && enclosure != Enclosure.NONE) {
      length = enclosure == Enclosure.PAGE ? Math.max(1, text.matchLength(PAGE_END)) : 1;
      enclosure = Enclosure.NONE;
    } else if (first == '{' && enclosure == Enclosure.NONE && startsPage()) {
      length = text.matchLength(PAGE_START);
      enclosure = Enclosure.PAGE;
    }
    text.advance(length);
    return length > 0;
  }

  /** Whether this object is a page of items, and not an item with a property named Documents. */
  private boolean startsPage() throws IOException {
    if (text.matchLength(PAGE_START) == 0) {
      return false;
    }
    text.lookAhead(Limits.ITEM_BYTES);
    try (JsonParser parser = text.parser()) {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        if (!name.equals(DOCUMENTS) && !name.startsWith("_")) {
          return false;
        }
        parser.nextToken();
        parser.skipChildren();
      }
      return true;
    } catch (JsonProcessingException tooLongOrBroken) {
      return true;
    }
  }

  private @Nullable JsonObject readItem(int first) throws IOException {
    int bare = first == '{' || enclosure == Enclosure.NONE ? 0 : text.matchLength(BARE_ELEMENT);
    if (bare > 0) {
      text.advance(bare);
      report(NOT_AN_OBJECT);
      return null;
    }
    Parsed parsed;
    try {
      parsed = parse();
    } catch (JsonProcessingException e) {
      skipBroken(first, describe(e));
      return null;
    }
    boolean undecodable = TextFile.hasUndecodable(text.text(parsed.length()));
    text.advance(parsed.length());
    if (!undecodable && parsed.value() instanceof JsonObject item) {
      return item;
    }
    report(undecodable ? TextFile.UNDECODABLE_REASON : NOT_AN_OBJECT);
    return null;
  }

  private Parsed parse() throws IOException {
    try (JsonParser parser = text.parser()) {
      parser.nextToken();
      JsonValue value = Json.read(parser);
      return new Parsed(value, (int) parser.currentLocation().getCharOffset());
    } catch (JsonProcessingException perhapsOnlyOutOfView) {
      if (text.lookAhead(MAX_ITEM_CHARS)) {
        return parse();
      }
      throw perhapsOnlyOutOfView;
    }
  }

  private String describe(JsonProcessingException error) {
    JsonLocation at = error.getLocation();
    if (at != null && at.getCharOffset() >= MAX_ITEM_CHARS) {
      return "The item is larger than the 2 MB allowed.";
    }
    if (error instanceof JsonEOFException) {
      return "The file ends inside this item. Is it cut short?";
    }
    String reason = PARSER_ADVICE.matcher(error.getOriginalMessage()).replaceFirst("");
    boolean laterLine = at != null && at.getLineNr() > 1;
    String where = laterLine ? " (found on line " + (itemLine + at.getLineNr() - 1) + ")" : "";
    return "This is not valid JSON" + where + ": " + reason + ".";
  }

  private void skipBroken(int first, String reason) throws IOException {
    // An item that follows a bracket on its line stands one deeper than that line's indentation.
    int deepest = text.indent() + (text.atLineStart() ? 0 : 1);
    boolean midLine = !text.atLineStart();
    long lastLine;
    int next;
    do {
      lastLine = text.line();
      text.advance(1);
      next = text.skipBlanks();
    } while (next != TextWindow.END && !resumesAt(next, first, deepest));
    if (next == TextWindow.END) {
      enclosure = Enclosure.NONE;
    }
    if (lastLine > itemLine) {
      report(reason + " Lines " + itemLine + " to " + lastLine + " were skipped.");
    } else {
      report(midLine ? reason + " The rest of the line was skipped." : reason);
    }
  }

  private boolean resumesAt(int next, int firstOfBroken, int deepest) {
    return text.atLineStart()
        && (firstOfBroken != '{' || (next == '{' && text.indent() <= deepest));
  }

  private void report(String reason) {
    problems.accept(new Problem(location(), reason));
  }
}
