package io.orrery.cluster;

import static java.util.Objects.requireNonNull;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.ContainerState;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.format.StoreKeys.AccountTable;
import io.orrery.model.JsonRecords;
import io.orrery.store.Batch;
import io.orrery.store.Cursor;
import io.orrery.store.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Which nodes are alive, and which of them should serve what. */
final class Membership {
  /**
   * Silence is counted in this node's own beats and not in seconds, so that a pause of the store,
   * or of this node, does not make all the others seem dead.
   */
  private static final int MISSED_BEATS = 5;

  private final Store store;
  private final int id = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
  private final Map<Integer, Heard> heard = new HashMap<>();
  private volatile @Nullable Member self;

  /** Oldest first. */
  private volatile List<Member> live = List.of();

  private record Heard(long beat, long atOwnBeat) {}

  Membership(Store store) {
    this.store = store;
  }

  int id() {
    return id;
  }

  Optional<Member> self() {
    return Optional.ofNullable(self);
  }

  void describe(String address, String certificate, String secret) {
    self = new Member(id, address, certificate, secret, System.currentTimeMillis(), 0);
  }

  /** Shows that this node lives, looks at the others, and says whether any came or went. */
  synchronized boolean beat() {
    Member own = requireNonNull(self).nextBeat();
    store.write(new Batch().put(ClusterKeys.node(id), JsonRecords.toBytes(own)));
    self = own;
    List<Member> alive = new ArrayList<>();
    var dead = new Batch();
    for (Member member : stored()) {
      // An earlier node at this address cannot still be listening there.
      boolean isReplaced = member.id() != id && member.address().equals(own.address());
      if (isReplaced || isSilent(member, own.beat())) {
        dead.delete(ClusterKeys.node(member.id()));
      } else {
        alive.add(member);
      }
    }
    heard.keySet().retainAll(idsOf(alive));
    alive.sort(Comparator.comparingLong(Member::joinedMillis).thenComparingInt(Member::id));
    boolean changed = !idsOf(alive).equals(idsOf(live));
    live = List.copyOf(alive);
    if (!dead.isEmpty()) {
      store.write(dead);
    }
    return changed;
  }

  private List<Member> stored() {
    List<Member> members = new ArrayList<>();
    try (Cursor rows = store.scan(AccountTable.NODES.start(), AccountTable.NODES.end())) {
      while (rows.next()) {
        members.add(JsonRecords.parse(rows.value(), Member.class));
      }
    }
    return members;
  }

  private boolean isSilent(Member member, long ownBeat) {
    Heard last = heard.get(member.id());
    if (last == null || last.beat() != member.beat()) {
      heard.put(member.id(), new Heard(member.beat(), ownBeat));
      return false;
    }
    return ownBeat - last.atOwnBeat() >= MISSED_BEATS;
  }

  private static List<Integer> idsOf(List<Member> members) {
    return members.stream().map(Member::id).toList();
  }

  void leave() {
    store.write(new Batch().delete(ClusterKeys.node(id)));
  }

  List<Member> live() {
    return live;
  }

  List<Member> others() {
    return live.stream().filter(node -> node.id() != id).toList();
  }

  boolean isAlive(Member member) {
    return idsOf(live).contains(member.id());
  }

  Optional<Member> leader() {
    return live.stream().findFirst();
  }

  /**
   * Deals a container's partitions round the nodes, so that each has as many as the next, give or
   * take one. Those that share a database's throughput stay together, as their budgets must.
   */
  Optional<Member> serverOf(Container container, Partition partition) {
    List<Member> nodes = live;
    ContainerState state = container.state();
    long turn =
        state.offer() == null
            ? state.databaseSerial()
            : state.serial()
                + state.ranges().ranges().stream()
                    .filter(range -> range.id() < partition.id())
                    .count();
    return nodes.isEmpty() ? Optional.empty() : Optional.of(nodes.get((int) (turn % nodes.size())));
  }
}
