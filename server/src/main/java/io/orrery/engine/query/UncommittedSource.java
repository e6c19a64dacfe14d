package io.orrery.engine.query;

import io.orrery.engine.items.Uncommitted;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Another source's candidates, brought up to date with what a transaction has written. */
record UncommittedSource(ItemSource stored, Uncommitted own) implements ItemSource {

  static ItemSource of(ItemSource stored, Uncommitted own) {
    return own.items().isEmpty() ? stored : new UncommittedSource(stored, own);
  }

  @Override
  public Candidates inCreationOrder(long firstNumber) {
    NavigableMap<Long, Candidate> written = new TreeMap<>();
    own.items()
        .forEach(
            (address, version) ->
                version.ifPresent(
                    item ->
                        written.put(item.number(), Candidate.of(item.number(), address, item))));
    return new Merged(stored.inCreationOrder(firstNumber), written.tailMap(firstNumber, true), own);
  }

  private static final class Merged implements Candidates {
    private final Candidates stored;
    private final NavigableMap<Long, Candidate> written;
    private final Uncommitted own;
    private @Nullable Candidate nextStored;

    Merged(Candidates stored, NavigableMap<Long, Candidate> written, Uncommitted own) {
      this.stored = stored;
      this.written = written;
      this.own = own;
      nextStored = nextUnchanged();
    }

    @Override
    public @Nullable Candidate next() {
      Candidate head = nextStored;
      if (!written.isEmpty() && (head == null || written.firstKey() < head.position().number())) {
        return written.pollFirstEntry().getValue();
      }
      if (head != null) {
        nextStored = nextUnchanged();
      }
      return head;
    }

    private @Nullable Candidate nextUnchanged() {
      Candidate candidate = stored.next();
      while (candidate != null && own.items().containsKey(candidate.address())) {
        candidate = stored.next();
      }
      return candidate;
    }

    @Override
    public void close() {
      stored.close();
    }
  }
}
