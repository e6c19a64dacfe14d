package io.orrery.engine.upkeep;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.OfferOwner;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.items.CommitListener;
import io.orrery.partition.Throughput;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.slf4j.LoggerFactory;

/** Raises an autoscale maximum that the stored data has outgrown, in the background. */
public final class AutoscaleGrowth implements CommitListener {
  private final Scaler scaler;
  private final Executor background;
  private final Set<OfferOwner> queued = ConcurrentHashMap.newKeySet();

  public AutoscaleGrowth(Scaler scaler, Executor background) {
    this.scaler = scaler;
    this.background = background;
  }

  @Override
  public void committed(Container container, Partition partition) {
    check(container);
  }

  /** Looks at the throughput that pays for a container: its own, or its database's. */
  public void check(Container container) {
    Throughput now = container.effectiveOffer().throughput();
    if (now.mode() != Throughput.Mode.AUTOSCALE) {
      return;
    }
    OfferOwner owner = container.offerOwner();
    if (now.grownFor(owner.scaledBytes()).ru() > now.ru()
        && container.ownership().leads()
        && queued.add(owner)) {
      background.execute(() -> raise(container, owner));
    }
  }

  private void raise(Container container, OfferOwner owner) {
    queued.remove(owner);
    try {
      scaler.scale(owner, offer -> offer.throughput().grownFor(owner.scaledBytes()));
    } catch (RuntimeException e) {
      if (!container.isDeleted()) {
        LoggerFactory.getLogger(AutoscaleGrowth.class)
            .error("Cannot raise the autoscale maximum of {}", container, e);
      }
    }
  }
}
