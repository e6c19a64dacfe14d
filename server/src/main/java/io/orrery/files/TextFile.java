package io.orrery.files;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** An open file as text, unzipped if need be, whose beginning can be studied before it is read. */
final class TextFile implements Closeable {
  static final String UNDECODABLE_REASON =
      "Some bytes here are not text in the expected encoding. Save the file as UTF-8, or name its"
          + " encoding, as in --encoding windows-1252.";

  /**
   * Stands for undecodable bytes, so that one item fails and not the file. No text has it alone.
   */
  private static final char UNDECODABLE = '\uDC80';

  private static final int HEAD_CHARS = 1 << 16;

  private final String name;
  private final BoundedInputStream bytes;
  private final Reader reader;
  private final String head;

  private TextFile(String name, BoundedInputStream bytes, Charset encoding) throws IOException {
    this.name = name;
    this.bytes = bytes;
    reader = new BufferedReader(decode(unzip(bytes), encoding));
    reader.mark(HEAD_CHARS + 1);
    var start = new char[HEAD_CHARS];
    head = new String(start, 0, IOUtils.read(reader, start));
    reader.reset();
  }

  static TextFile open(Path path, String name, Charset encoding) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException(name + " is a directory. Name the files in it.");
    }
    InputStream in = Files.newInputStream(path);
    TextFile file;
    try {
      file = new TextFile(name, BoundedInputStream.builder().setInputStream(in).get(), encoding);
    } catch (IOException e) {
      in.close();
      throw new IOException(name + " is damaged or cut short (" + e.getMessage() + ").", e);
    }
    if (file.head.lines().limit(2).anyMatch(line -> line.indexOf(0) >= 0)) {
      file.close();
      throw new IOException(
          name + " is not " + encoding + " text. Save it as JSON or CSV, or give its --encoding.");
    }
    return file;
  }

  private static InputStream unzip(InputStream file) throws IOException {
    var in = new BufferedInputStream(file, 1 << 16);
    in.mark(2);
    boolean gzip = (in.read() | (in.read() << 8)) == GZIPInputStream.GZIP_MAGIC;
    in.reset();
    return gzip ? new GZIPInputStream(in, 1 << 16) : in;
  }

  private static Reader decode(InputStream in, Charset unmarked) throws IOException {
    BOMInputStream text =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    Charset charset = text.hasBOM() ? Charset.forName(text.getBOMCharsetName()) : unmarked;
    return new InputStreamReader(
        text,
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODABLE)));
  }

  static boolean hasUndecodable(String text) {
    for (int at = text.indexOf(UNDECODABLE); at >= 0; at = text.indexOf(UNDECODABLE, at + 1)) {
      if (at == 0 || !Character.isHighSurrogate(text.charAt(at - 1))) {
        return true;
      }
    }
    return false;
  }

  String name() {
    return name;
  }

  /** The first 65,536 characters. */
  String head() {
    return head;
  }

  boolean isLongerThanHead() {
    return head.length() == HEAD_CHARS;
  }

  /** The whole text, head included. */
  Reader reader() {
    return reader;
  }

  /** The bytes taken from the file as it is on disk. */
  long bytesRead() {
    return bytes.getCount();
  }

  /** The problem of a file that fails while it is read. */
  Problem unreadableFrom(long line, Throwable cause) {
    return new Problem(
        new Location(name, line),
        "The file is damaged or cut short (" + cause.getMessage() + "). The rest was not read.");
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
