package io.orrery.cluster;

/**
 * A node, as it describes itself in the store. Only nodes can read that, which is how they know
 * each other: a caller shows the node's secret, over TLS that trusts this certificate alone.
 *
 * @param id new at each start
 * @param address the host and port at which nodes and Direct clients reach it
 * @param beat goes up for as long as the node lives
 */
record Member(
    int id, String address, String certificate, String secret, long joinedMillis, long beat) {
  Member nextBeat() {
    return new Member(id, address, certificate, secret, joinedMillis, beat + 1);
  }

  @Override
  public String toString() {
    return address;
  }
}
