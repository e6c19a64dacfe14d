package io.orrery.files;

import com.fasterxml.jackson.core.JsonParser;
import io.orrery.model.Json;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** A position in a long text, with its line, from which a reader can look ahead and try again. */
final class TextWindow {
  static final int END = -1;

  private static final int USUAL_LOOKAHEAD = 1 << 16;

  private final Reader reader;
  private char[] chars = new char[0];
  private int position;
  private int limit;
  private boolean exhausted;

  private long line = 1;
  private int indent;
  private boolean onlyBlanksOnLine = true;
  private char previous;

  TextWindow(Reader reader) {
    this.reader = reader;
  }

  long line() {
    return line;
  }

  /** The blanks with which the current line begins. */
  int indent() {
    return indent;
  }

  /** Whether only blanks lie between the start of the line and the position. */
  boolean atLineStart() {
    return onlyBlanksOnLine;
  }

  /** How many characters can be seen from the position. */
  int visible() {
    return limit - position;
  }

  /** Brings this many characters into view, or all that remain; says whether any were added. */
  boolean lookAhead(int wanted) throws IOException {
    int kept = visible();
    if (kept >= wanted || exhausted) {
      return false;
    }
    // With room for twice what is wanted, moving the kept text costs little per character read.
    char[] target = chars.length < 2 * wanted ? new char[2 * wanted] : chars;
    System.arraycopy(chars, position, target, 0, kept);
    chars = target;
    position = 0;
    limit = kept;
    limit += IOUtils.read(reader, chars, kept, chars.length - kept);
    exhausted = limit < chars.length;
    return limit > kept;
  }

  /** The character at the position, or {@link #END}. */
  int peek() throws IOException {
    lookAhead(USUAL_LOOKAHEAD);
    return position < limit ? chars[position] : END;
  }

  /** Moves past blanks and line breaks, and returns the character after them. */
  int skipBlanks() throws IOException {
    int next = peek();
    while (next != END && Character.isWhitespace(next)) {
      advance(1);
      next = peek();
    }
    return next;
  }

  /** The length of the pattern's match at the position, or 0. */
  int matchLength(Pattern pattern) {
    Matcher matcher = pattern.matcher(CharBuffer.wrap(chars, position, visible()));
    return matcher.lookingAt() ? matcher.end() : 0;
  }

  /** A parser of the text in view, whose offsets and lines count from the position. */
  JsonParser parser() throws IOException {
    return Json.FACTORY.createParser(chars, position, visible());
  }

  String text(int length) {
    return new String(chars, position, length);
  }

  void advance(int count) {
    for (int end = position + count; position < end; position++) {
      char passed = chars[position];
      if (passed == '\n' || passed == '\r') {
        line += passed == '\n' && previous == '\r' ? 0 : 1;
        indent = 0;
        onlyBlanksOnLine = true;
      } else if (onlyBlanksOnLine) {
        onlyBlanksOnLine = passed == ' ' || passed == '\t';
        indent += onlyBlanksOnLine ? 1 : 0;
      }
      previous = passed;
    }
  }
}
