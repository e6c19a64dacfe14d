package io.orrery.trust;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What concurrent clients saw of one logical partition, and whether a single sequence explains it.
 *
 * <p>The search is Wing and Gong's: try next each call that began before any other had ended, and
 * remember the dead ends.
 */
final class History {
  private final List<Call> calls = Collections.synchronizedList(new ArrayList<>());

  /** An item: the unique tag of the write that left it so, and a count of its patches. */
  record Cell(long tag, long count) {}

  enum Kind {
    READ,
    CREATE,
    REPLACE,
    PATCH,
    DELETE
  }

  /**
   * One operation.
   *
   * @param ifTag the version that it requires; null for any
   */
  record Step(Kind kind, String id, long tag, Long ifTag) {}

  /** A status, and the item that came with it, if one did. */
  record Answer(int status, Cell cell) {}

  /**
   * One request, whose steps are all or nothing.
   *
   * @param answers one for each step, or only that of the step that failed
   */
  record Call(List<Step> steps, List<Answer> answers, long began, long ended) {}

  private record Place(BitSet done, Map<String, Cell> items) {}

  void add(Call call) {
    calls.add(call);
  }

  List<Call> calls() {
    return calls.stream().sorted(Comparator.comparingLong(Call::began)).toList();
  }

  boolean isLinearizable() {
    List<Call> all = calls();
    Set<Place> seen = new HashSet<>();
    Deque<Place> open = new ArrayDeque<>(List.of(new Place(new BitSet(), Map.of())));
    while (!open.isEmpty()) {
      Place place = open.pop();
      if (place.done().cardinality() == all.size()) {
        return true;
      }
      following(place, all).stream().filter(seen::add).forEach(open::push);
    }
    return false;
  }

  private static List<Place> following(Place place, List<Call> all) {
    List<Place> next = new ArrayList<>();
    long firstEnd = Long.MAX_VALUE;
    for (int i = place.done().nextClearBit(0);
        i < all.size() && all.get(i).began() <= firstEnd;
        i = place.done().nextClearBit(i + 1)) {
      Call call = all.get(i);
      firstEnd = Math.min(firstEnd, call.ended());
      Map<String, Cell> items = new HashMap<>(place.items());
      List<Answer> answers = run(call.steps(), items);
      if (answers.equals(call.answers())) {
        var done = (BitSet) place.done().clone();
        done.set(i);
        next.add(new Place(done, answers.get(0).status() < 400 ? items : place.items()));
      }
    }
    return next;
  }

  private static List<Answer> run(List<Step> steps, Map<String, Cell> items) {
    List<Answer> answers = new ArrayList<>();
    for (Step step : steps) {
      Answer answer = run(step, items);
      if (answer.status() >= 400) {
        return List.of(answer);
      }
      answers.add(answer);
    }
    return answers;
  }

  /** The sequential model. */
  private static Answer run(Step step, Map<String, Cell> items) {
    Cell former = items.get(step.id());
    if ((former == null) != (step.kind() == Kind.CREATE)) {
      return new Answer(former == null ? 404 : 409, null);
    }
    if (step.ifTag() != null && step.ifTag() != former.tag()) {
      return new Answer(412, null);
    }
    Cell next =
        switch (step.kind()) {
          case READ -> former;
          case CREATE, REPLACE -> new Cell(step.tag(), 0);
          case PATCH -> new Cell(step.tag(), former.count() + 1);
          case DELETE -> null;
        };
    items.compute(step.id(), (id, cell) -> next);
    return new Answer(next == null ? 204 : former == null ? 201 : 200, next);
  }
}
