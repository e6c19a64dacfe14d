package io.orrery.api.items.batch;

import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/**
 * The framing and the field encodings of HybridRow, the binary form of the .NET SDK's batches.
 * Numbers are little-endian. A length or a token is an unsigned LEB128.
 *
 * <pre>
 * stream   a segment row, then for each row a record header and the row
 * segment  81, schema id (4), presence byte, its own length (4)
 * record   81, schema id (4), the row's length (4), the row's CRC-32 (4)
 * row      81, schema id (4), presence byte, fixed fields, variable fields, sparse fields
 * </pre>
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here comes from allocate().
final class HybridRow {
  static final byte VERSION = (byte) 0x81;

  // The types of sparse fields.
  static final byte FALSE = 0x02;
  static final byte TRUE = 0x03;
  static final byte INT32 = 0x07;
  static final byte UINT32 = 0x0B;
  static final byte FLOAT64 = 0x10;
  static final byte UTF8 = 0x14;
  static final byte BINARY = 0x15;

  private static final int SEGMENT_SCHEMA = 0x7FFF_D8F0;
  private static final int RECORD_SCHEMA = 0x7FFF_D8F1;
  private static final int SEGMENT_BYTES = 10;
  private static final int RECORD_HEADER_BYTES = 13;

  private HybridRow() {}

  /** The rows of a stream, each checked and positioned at its presence byte. */
  static List<ByteBuffer> readStream(byte[] stream, int rowSchema) {
    ByteBuffer in = ByteBuffer.wrap(stream).order(ByteOrder.LITTLE_ENDIAN);
    expectSchema(in, SEGMENT_SCHEMA).get();
    take(in, in.getInt() - SEGMENT_BYTES);
    List<ByteBuffer> rows = new ArrayList<>();
    while (in.hasRemaining()) {
      int length = expectSchema(in, RECORD_SCHEMA).getInt();
      int checksum = in.getInt();
      ByteBuffer row = take(in, length);
      if (checksum(row) != checksum) {
        throw malformed("a row fails its checksum");
      }
      rows.add(expectSchema(row, rowSchema));
    }
    return rows;
  }

  static byte[] writeStream(List<ByteBuffer> rows) {
    int records = rows.stream().mapToInt(row -> RECORD_HEADER_BYTES + row.remaining()).sum();
    ByteBuffer out = startRow(SEGMENT_SCHEMA, SEGMENT_BYTES + records);
    out.put((byte) 1).putInt(SEGMENT_BYTES);
    for (ByteBuffer row : rows) {
      out.put(VERSION).putInt(RECORD_SCHEMA).putInt(row.remaining()).putInt(checksum(row)).put(row);
    }
    return out.array();
  }

  static ByteBuffer startRow(int schema, int capacity) {
    return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(VERSION).putInt(schema);
  }

  private static ByteBuffer expectSchema(ByteBuffer in, int schema) {
    if (in.get() != VERSION || in.getInt() != schema) {
      throw malformed("a row has an unknown schema");
    }
    return in;
  }

  private static int checksum(ByteBuffer row) {
    var crc = new CRC32();
    crc.update(row.duplicate());
    return (int) crc.getValue();
  }

  static ByteBuffer take(ByteBuffer in, int length) {
    if (length < 0 || length > in.remaining()) {
      throw malformed("it ends too soon");
    }
    ByteBuffer part = in.slice(in.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    in.position(in.position() + length);
    return part;
  }

  static byte[] readBytes(ByteBuffer in) {
    ByteBuffer field = take(in, readNumber(in));
    byte[] bytes = new byte[field.remaining()];
    field.get(bytes);
    return bytes;
  }

  static void writeBytes(ByteBuffer out, byte[] bytes) {
    int rest = bytes.length;
    for (; rest > 0x7F; rest >>>= 7) {
      out.put((byte) (rest | 0x80));
    }
    out.put((byte) rest).put(bytes);
  }

  static int readNumber(ByteBuffer in) {
    int number = 0;
    for (int shift = 0; shift < 28; shift += 7) {
      byte next = in.get();
      number |= (next & 0x7F) << shift;
      if (next >= 0) {
        return number;
      }
    }
    throw malformed("a length is too large");
  }

  static RequestException malformed(String reason) {
    return Failure.BAD_REQUEST.because("The batch is not valid HybridRow: %s.", reason);
  }
}
