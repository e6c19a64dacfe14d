package io.orrery.diagnose.remedy;

import io.orrery.diagnose.remedy.Change.Action;
import io.orrery.model.Limits;
import io.orrery.model.Words;
import io.orrery.partition.Throughput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One change to a container, as Azure and as Orrery are asked for it. */
sealed interface Step {
  List<String> azure(AzureCalls calls);

  /** The commands, given the container's name as one word of a shell. */
  default List<String> orrery(String container) {
    return changes().stream().map(change -> change.command(container)).toList();
  }

  /** None, for a step that needs a choice of key. */
  default List<Change> changes() {
    return List.of();
  }

  default List<String> prerequisites() {
    return List.of();
  }

  record SetThroughput(Throughput.Mode mode, int ru) implements Step {
    @Override
    public List<String> azure(AzureCalls calls) {
      return List.of(calls.cli("throughput update", calls.throughputOption(mode, ru)));
    }

    @Override
    public List<Change> changes() {
      return List.of(new Change(Action.THROUGHPUT, ru));
    }
  }

  /** Raises the throughput so far that every partition splits. */
  record SplitAll(Throughput.Mode mode, int ru) implements Step {
    @Override
    public List<String> azure(AzureCalls calls) {
      return List.of(
          new SetThroughput(mode, ru).azure(calls).get(0),
          "# Wait until the splits are done, typically 4 to 6 hours.");
    }

    @Override
    public List<Change> changes() {
      return List.of(new Change(Action.THROUGHPUT, ru));
    }
  }

  record SwitchToAutoscale() implements Step {
    @Override
    public List<String> azure(AzureCalls calls) {
      return List.of(calls.cli("throughput migrate", "--throughput-type autoscale"));
    }

    @Override
    public List<Change> changes() {
      return List.of(new Change(Action.AUTOSCALE, 0));
    }
  }

  record Equalize() implements Step {
    @Override
    public List<String> azure(AzureCalls calls) {
      return List.of(calls.redistribute(Map.of()));
    }

    @Override
    public List<Change> changes() {
      return List.of(new Change(Action.REDISTRIBUTE, 0));
    }
  }

  /** Gives partitions their own figures, which may add up to a new total. */
  record Distribute(int total, Map<Integer, Integer> targets) implements Step {
    private static final int MAX_TARGETS_A_CALL = 20;

    @Override
    public List<String> azure(AzureCalls calls) {
      List<String> lines =
          new ArrayList<>(
              List.of("# Check the ids and present figures first.", calls.retrieveDistribution()));
      // The smallest go first, so that the total never passes its final figure.
      List<Integer> ids =
          targets.keySet().stream()
              .sorted(Comparator.comparing(id -> targets.getOrDefault(id, 0)))
              .toList();
      for (int from = 0; from < ids.size(); from += MAX_TARGETS_A_CALL) {
        Map<Integer, Integer> some = new TreeMap<>(targets);
        some.keySet().retainAll(ids.subList(from, Math.min(ids.size(), from + MAX_TARGETS_A_CALL)));
        lines.add(calls.redistribute(some));
      }
      return lines;
    }

    @Override
    public List<Change> changes() {
      return List.of(
          new Change(Action.THROUGHPUT, total), new Change(Action.REDISTRIBUTE, 0, targets));
    }

    @Override
    public List<String> prerequisites() {
      return List.of(
          "Redistribution is a preview: enable it under the account's Features. It is not for serverless accounts.",
          "Azure takes 20 partitions a call and 5 calls a minute. Afterwards, change the total by redistributing again.");
    }
  }

  record Split(int range) implements Step {
    @Override
    public List<String> azure(AzureCalls calls) {
      return List.of(
          "# A target above 10,000 makes the partition split.",
          calls.redistribute(Map.of(range, 2 * Limits.PHYSICAL_PARTITION_RU)),
          "# Wait until it has, typically 4 to 6 hours. Its children take the next free ids.");
    }

    @Override
    public List<Change> changes() {
      return List.of(new Change(Action.SPLIT, range));
    }
  }

  record Merge(int count) implements Step {
    @Override
    public List<String> azure(AzureCalls calls) {
      return List.of(
          calls.enableMerge(),
          "# Azure chooses the number of partitions. A dry run shows it.",
          calls.merge(true),
          calls.merge(false));
    }

    @Override
    public List<Change> changes() {
      return List.of(new Change(Action.MERGE, count));
    }

    @Override
    public List<String> prerequisites() {
      return List.of(
          "Merge is a preview. It needs provisioned throughput and a single write region, and takes 5 to 6 hours. Raising the throughput or changing settings meanwhile cancels it.",
          "Once it is enabled, older SDKs are refused. The least are .NET 3.27, Java 4.42, JavaScript 4.3 and Python 4.14.2.",
          "Azure does not allow it with point-in-time restore, customer-managed keys, copy jobs, global secondary indexes or the all-versions change feed.");
    }
  }

  record CopyToNewKey(Throughput.Mode mode, int ru) implements Step {
    @Override
    public List<String> azure(AzureCalls calls) {
      return List.of(
          "# Put the key that orrery advise finds in place of /NEW_KEY.",
          calls.create("-rekeyed", mode, ru),
          calls.startCopy("-rekeyed"),
          "# When the copy has caught up, stop the writers, complete it, and switch the application over.",
          calls.completeCopy());
    }

    @Override
    public List<String> orrery(String container) {
      return List.of(
          "orrery advise " + container,
          Words.format(
              "orrery copy %s %s-rekeyed --partition-key /NEW_KEY --throughput %d --online",
              container, container, ru));
    }

    @Override
    public List<String> prerequisites() {
      return List.of(
          "Copy jobs are a preview. An online one needs continuous backup and the capability EnableOnlineContainerCopy, which doubles the charge of every write on the account.",
          "An account on which merge is enabled cannot run copy jobs.",
          "Give the new container twice the old one's RU/s while it copies. Both are billed until the old one is deleted.");
    }
  }

  record MoveOut(Throughput.Mode mode, int ru) implements Step {
    @Override
    public List<String> azure(AzureCalls calls) {
      return List.of(
          "# /NEW_KEY stands for a key with many values within the tenant, such as /id.",
          calls.create("-tenant", mode, ru),
          "# Copy the tenant's items from the change feed, send its requests there, and delete the originals.");
    }

    @Override
    public List<String> orrery(String container) {
      return List.of(
          "# Export the tenant's items to tenant.jsonl with orrery query, then:",
          Words.format(
              "orrery import %s-tenant tenant.jsonl --partition-key /NEW_KEY --throughput %d",
              container, ru));
    }

    @Override
    public List<String> prerequisites() {
      return List.of(
          "The application must choose the container by tenant. A copy job cannot pick out one tenant, so you move its items yourself.");
    }
  }
}
