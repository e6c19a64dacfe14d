package io.orrery.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.testing.ForwardingStore;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class GroupCommitterTest {
  private static final byte[] A = {'a'};
  private static final byte[] B = {'b'};
  private static final byte[] ONE = {1};
  private static final byte[] TWO = {2};

  private final GatedStore store = new GatedStore();
  private final GroupCommitter committer = new GroupCommitter(store);

  @AfterEach
  void close() {
    store.gate.release(1000);
    committer.close();
    store.close();
  }

  @Test
  void aWriteIsNeitherAcknowledgedNorVisibleBeforeItsSync() {
    CompletableFuture<Void> write = put(A, ONE);
    store.awaitWrite();
    assertThat(write).isNotDone();
    assertThat(store.get(A)).isNull();

    store.gate.release();
    write.join();
    assertThat(store.get(A)).isEqualTo(ONE);
  }

  @Test
  void writersWhoArriveDuringASyncShareTheNext() {
    put(A, ONE);
    store.awaitWrite();
    List<CompletableFuture<Void>> writes =
        IntStream.range(0, 100).mapToObj(i -> put(new byte[] {'k', (byte) i}, ONE)).toList();

    store.gate.release(2);
    writes.forEach(CompletableFuture::join);
    assertThat(store.syncs).hasValue(2);
  }

  @Test
  void aDraftReadsTheNewestPendingValue() {
    put(A, ONE);
    put(B, ONE);
    store.awaitWrite();
    Draft later = committer.draft();
    later.put(A, TWO);
    later.delete(B);
    later.submit();

    assertThat(committer.draft().get(A)).isEqualTo(TWO);
    assertThat(committer.draft().get(B)).isNull();
  }

  @Test
  void aRefusalThatRestsOnAPendingWriteWaitsForItsSync() {
    put(A, ONE);
    store.awaitWrite();
    Draft conflicting = committer.draft();
    assertThat(conflicting.get(A)).isEqualTo(ONE);
    Draft unrelated = committer.draft();
    assertThat(unrelated.get(B)).isNull();

    CompletableFuture<Void> refusal = conflicting.abandon();
    assertThat(refusal).isNotDone();
    assertThat(unrelated.abandon()).isCompleted();
    store.gate.release();
    refusal.join();
  }

  @Test
  void aFailedSyncFailsAllThatRestedOnItAndNothingLater() {
    CompletableFuture<Void> doomed = put(A, ONE);
    store.awaitWrite();
    Draft queued = copy(A, B);
    CompletableFuture<Void> follower = queued.submit();
    Draft slow = copy(A, B);

    store.failNext = true;
    store.gate.release(2);
    assertThatThrownBy(doomed::join).hasCauseInstanceOf(StoreException.class);
    assertThatThrownBy(follower::join).hasCauseInstanceOf(StoreException.class);
    assertThatThrownBy(slow.submit()::join).hasCauseInstanceOf(StoreException.class);
    assertThat(committer.draft().get(A)).isNull();

    put(A, TWO).join();
    assertThat(store.get(A)).isEqualTo(TWO);
    assertThat(store.get(B)).isNull();
  }

  @Test
  void aDraftThatBeganBeforeASyncInDoubtFailsWithIt() {
    Draft begun = committer.draft();
    store.failNext = true;
    store.gate.release(2);
    assertThatThrownBy(put(A, ONE)::join).hasCauseInstanceOf(StoreException.class);

    // A shared store may yet apply that write, which would make this read untrue.
    assertThat(begun.get(A)).isNull();
    begun.put(A, TWO);
    assertThatThrownBy(begun.submit()::join).hasCauseInstanceOf(StoreException.class);
  }

  @Test
  void closingCommitsWhatIsQueuedAndRefusesTheRest() {
    CompletableFuture<Void> queued = put(A, ONE);
    store.gate.release();
    committer.close();

    assertThat(queued).isCompleted();
    assertThat(put(B, ONE)).isCompletedExceptionally();
  }

  private CompletableFuture<Void> put(byte[] key, byte[] value) {
    Draft draft = committer.draft();
    draft.put(key, value);
    return draft.submit();
  }

  private Draft copy(byte[] from, byte[] to) {
    Draft draft = committer.draft();
    draft.put(to, draft.get(from));
    return draft;
  }

  /** A store each of whose writes waits for a permit. */
  private static final class GatedStore extends ForwardingStore {
    final Semaphore gate = new Semaphore(0);
    final AtomicInteger syncs = new AtomicInteger();
    volatile boolean failNext;

    private final Semaphore arrivals = new Semaphore(0);

    GatedStore() {
      super(RocksStore.inMemory());
    }

    void awaitWrite() {
      arrivals.acquireUninterruptibly();
    }

    @Override
    public void write(Batch batch) {
      arrivals.release();
      gate.acquireUninterruptibly();
      if (failNext) {
        failNext = false;
        throw new StoreException("the test's disk is full");
      }
      super.write(batch);
      syncs.incrementAndGet();
    }
  }
}
