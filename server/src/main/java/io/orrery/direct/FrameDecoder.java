package io.orrery.direct;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.CorruptedFrameException;
import io.orrery.model.Failure;
import io.orrery.model.HeapShares;
import io.orrery.model.Limits;
import io.orrery.model.RequestException;
import io.orrery.transport.ConnectionWatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a connection's bytes into messages. A payload that is too large, or finds no room, is
 * dropped as it arrives, so that its request can be refused and the others on the connection carry
 * on.
 */
final class FrameDecoder extends ByteToMessageDecoder {
  private static final int MIN_FRAME_BYTES = 24;
  private static final int MAX_FRAME_BYTES = 256 * 1024;
  private static final byte[] NO_PAYLOAD = {};

  private @Nullable RequestFrame awaitingPayload;
  private long bytesToDrop;

  /**
   * A whole request.
   *
   * @param refusal why its payload was dropped, if it was
   */
  record Message(RequestFrame frame, byte[] payload, @Nullable RequestException refusal) {}

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    ConnectionWatch connection = ConnectionWatch.of(context);
    if (bytesToDrop > 0) {
      connection.discard();
      int dropped = (int) Math.min(bytesToDrop, in.readableBytes());
      in.skipBytes(dropped);
      bytesToDrop -= dropped;
    } else if (in.readableBytes() >= Integer.BYTES) {
      long length = in.getUnsignedIntLE(in.readerIndex());
      if (awaitingPayload == null) {
        readFrame(in, length, out);
      } else {
        readPayload(awaitingPayload, in, length, connection, out);
      }
      if (!out.isEmpty()) {
        connection.received();
      }
    }
  }

  private void readFrame(ByteBuf in, long length, List<Object> out) {
    if (length < MIN_FRAME_BYTES || length > MAX_FRAME_BYTES) {
      throw new CorruptedFrameException("a frame of " + length + " bytes");
    }
    if (in.readableBytes() < length) {
      return;
    }
    var frame = new RequestFrame(in.readSlice((int) length).skipBytes(Integer.BYTES));
    if (frame.hasPayload()) {
      awaitingPayload = frame;
    } else {
      out.add(new Message(frame, NO_PAYLOAD, null));
    }
  }

  private void readPayload(
      RequestFrame frame, ByteBuf in, long length, ConnectionWatch connection, List<Object> out) {
    int arrived = in.readableBytes() - Integer.BYTES;
    if (length > Limits.REQUEST_BYTES) {
      out.add(
          drop(
              frame, in, Failure.TOO_LARGE.because("The request is too long; the limit is 2 MB.")));
    } else if (arrived >= length) {
      byte[] payload = new byte[(int) length];
      in.skipBytes(Integer.BYTES).readBytes(payload);
      awaitingPayload = null;
      out.add(new Message(frame, payload, null));
    } else if (arrived > ConnectionWatch.SMALL_BODY_BYTES && !connection.reserve(in.capacity())) {
      out.add(drop(frame, in, HeapShares.busy()));
    }
  }

  private Message drop(RequestFrame frame, ByteBuf in, RequestException reason) {
    bytesToDrop = in.readUnsignedIntLE();
    awaitingPayload = null;
    return new Message(frame, NO_PAYLOAD, reason);
  }
}
