package io.orrery.direct;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.CorruptedFrameException;
import io.orrery.model.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a connection's bytes into messages. A payload that is too large is dropped as it arrives, so
 * that its request can be refused and the others on the connection carry on.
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
   * @param payload null if it was too large
   */
  record Message(RequestFrame frame, byte @Nullable [] payload) {}

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (bytesToDrop > 0) {
      int dropped = (int) Math.min(bytesToDrop, in.readableBytes());
      in.skipBytes(dropped);
      bytesToDrop -= dropped;
    } else if (in.readableBytes() >= Integer.BYTES) {
      long length = in.getUnsignedIntLE(in.readerIndex());
      if (awaitingPayload == null) {
        readFrame(in, length, out);
      } else {
        readPayload(awaitingPayload, in, length, out);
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
      out.add(new Message(frame, NO_PAYLOAD));
    }
  }

  private void readPayload(RequestFrame frame, ByteBuf in, long length, List<Object> out) {
    byte[] payload = null;
    if (length > Limits.REQUEST_BYTES) {
      bytesToDrop = length;
      in.skipBytes(Integer.BYTES);
    } else if (in.readableBytes() >= Integer.BYTES + length) {
      payload = new byte[(int) length];
      in.skipBytes(Integer.BYTES).readBytes(payload);
    } else {
      return;
    }
    awaitingPayload = null;
    out.add(new Message(frame, payload));
  }
}
