package io.orrery.api.items.batch;

import java.util.List;

/** One way to write batches on the wire. A response is written in the same way as its request. */
interface BatchCodec {

  /** Reads a request. A body that is no list of operations is a 400. */
  List<BatchEntry> decode(byte[] body);

  byte[] encode(List<BatchResult> results);
}
