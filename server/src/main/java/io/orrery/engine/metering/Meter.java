package io.orrery.engine.metering;

import io.orrery.engine.format.ItemChange;
import io.orrery.partition.Priority;
import io.orrery.partition.RequestUnits;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The bill of one request: admit it on each partition that it visits, then charge what it did
 * there. It is used by one thread at a time.
 */
public final class Meter {
  private final Metering metering;
  private final Terms terms;
  private Consumer<List<ItemChange>> writeWatcher = changes -> {};
  private @Nullable Receipts receipts;
  private double total;
  private @Nullable Target lastTarget;

  /**
   * How a request pays.
   *
   * @param quorumReads whether it reads at strong or bounded staleness, which costs double
   * @param exempt whether it skips budgets and usage figures, as Orrery's own loading does
   */
  public record Terms(Priority priority, boolean quorumReads, boolean exempt) {
    public static final Terms ORDINARY = new Terms(Priority.HIGH, false, false);
    public static final Terms EXEMPT = new Terms(Priority.HIGH, false, true);
  }

  Meter(Metering metering, Terms terms) {
    this.metering = metering;
    this.terms = terms;
  }

  public Terms terms() {
    return terms;
  }

  /** Throws a 429 if the target's budget is spent. */
  public void admit(Target target) {
    servedBy(target);
    if (!terms.exempt()) {
      if (receipts != null) {
        receipts.asked(target);
      }
      metering.admit(target, terms.priority());
      if (receipts != null) {
        receipts.admitted();
      }
    }
  }

  /** Counts a 429 that is given without asking the budget. */
  public void refuse(Target target) {
    metering.refuse(target);
    if (receipts != null) {
      receipts.asked(target);
    }
  }

  /** Charges a point read, a query or a feed, and returns what that came to. */
  public double chargeRead(Target target, double ru) {
    return charge(target, terms.quorumReads() ? 2 * ru : ru);
  }

  /** Charges any other work, and returns what that came to. */
  public double charge(Target target, double ru) {
    total += ru;
    if (!terms.exempt()) {
      metering.charge(target, ru, terms.priority());
      if (receipts != null) {
        receipts.charged(target, ru);
      }
    }
    return ru;
  }

  /** Charges work that Azure does in the background. The budget pays for it little by little. */
  public void defer(Target target, double ru) {
    total += ru;
    if (!terms.exempt()) {
      metering.defer(target, ru);
    }
  }

  /** Itemizes the rest of the bill, for a request log. */
  public void keepReceipts(Receipts kept) {
    receipts = kept;
  }

  public @Nullable Receipts receipts() {
    return receipts;
  }

  /** Adds a charge that no partition's budget pays, such as that of reading metadata. */
  public void addUnbudgeted(double ru) {
    total += ru;
  }

  /** Has a watcher told what each of the request's transactions changes, just before it commits. */
  public void watchWrites(Consumer<List<ItemChange>> watcher) {
    writeWatcher = watcher;
  }

  public void wrote(List<ItemChange> changes) {
    writeWatcher.accept(changes);
  }

  /** The charge so far, as a response shows it. */
  public double total() {
    return RequestUnits.round(total);
  }

  /** Names the partition whose session token the response carries. */
  public void servedBy(Target target) {
    lastTarget = target;
  }

  public Optional<Target> lastTarget() {
    return Optional.ofNullable(lastTarget);
  }
}
