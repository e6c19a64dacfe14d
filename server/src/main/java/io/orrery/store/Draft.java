package io.orrery.store;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One writer's changes, made against the synced store plus every batch still waiting for its sync.
 * The caller must hold whatever lock keeps other writers off the keys that it reads and changes.
 */
public final class Draft {
  private final GroupCommitter committer;
  private final Batch batch = new Batch();
  private final GroupCommitter.@Nullable Group knownInDoubt;
  private GroupCommitter.@Nullable Group reliedOn;

  Draft(GroupCommitter committer, GroupCommitter.@Nullable Group knownInDoubt) {
    this.knownInDoubt = knownInDoubt;
    this.committer = committer;
  }

  /**
   * The newest value of a key. Spans whose deletion is still pending are not taken into account.
   */
  public byte @Nullable [] get(byte[] key) {
    var wanted = new Batch.Change(key, null);
    Batch.Change own = batch.find(wanted);
    return own != null ? own.value() : committer.read(wanted, this);
  }

  public void put(byte[] key, byte[] value) {
    batch.put(key, value);
  }

  public void delete(byte[] key) {
    batch.delete(key);
  }

  public void deleteSpan(byte[] from, byte[] to) {
    batch.deleteSpan(from, to);
  }

  /**
   * Makes the commit depend on a value in the synced store. If it fails, so does its whole group.
   */
  public void expect(byte[] key, byte @Nullable [] value) {
    batch.expect(key, value);
  }

  /** Queues the changes. The result completes when they, and all that was read, are durable. */
  public CompletableFuture<Void> submit() {
    return batch.isEmpty() ? abandon() : committer.submit(batch, reliedOn, knownInDoubt);
  }

  /**
   * Drops the changes. The result completes when all that was read is durable: even a refusal, such
   * as a conflict, must not be sent on the strength of a write that a crash could still undo.
   */
  public CompletableFuture<Void> abandon() {
    return reliedOn == null ? CompletableFuture.completedFuture(null) : reliedOn.synced();
  }

  void relyOn(GroupCommitter.Group group) {
    // A failed group is never forgotten: what was read from it is not true.
    if (reliedOn == null || (!reliedOn.hasFailed() && group.isAfter(reliedOn))) {
      reliedOn = group;
    }
  }
}
