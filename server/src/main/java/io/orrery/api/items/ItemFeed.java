package io.orrery.api.items;

import io.orrery.api.call.Call;
import io.orrery.api.call.FeedBody;
import io.orrery.api.call.Response;
import io.orrery.api.call.Scopes;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.items.Scope;
import io.orrery.engine.metering.Target;
import io.orrery.model.Failure;
import io.orrery.model.Limits;
import io.orrery.model.protocol.Header;
import io.orrery.partition.RequestUnits;
import io.orrery.store.Cursor;

/** The read feed: the items in scope, in creation order, a page at a time. */
public final class ItemFeed {
  private ItemFeed() {}

  public static Response read(Call call) {
    Container container = call.container();
    Scope scope = Scopes.ofQuery(call);
    int pageSize = call.pageSize();
    long last = call.headers().get(Header.CONTINUATION).map(ItemFeed::position).orElse(0L);
    var body = new FeedBody(container.rid(), "Documents");
    call.meter().admit(Target.of(container, container.layout().at(scope.interval().min())));
    try (ContainerView view = call.engine().reader().view(container);
        Cursor order = view.scanByCreation(last)) {
      while (order.next()) {
        ItemAddress address = ItemAddress.wrap(order.value());
        StoredItem item = scope.contains(address) ? view.live(address).orElse(null) : null;
        if (item == null) {
          continue;
        }
        if (body.count() == pageSize || body.byteCount() + item.size() > Limits.RESPONSE_BYTES) {
          return body.toResponse().with(Header.CONTINUATION, last);
        }
        body.add(item.bytes(), StoredItem.JSON_OFFSET, item.size());
        call.meter()
            .chargeRead(Target.of(container, address.key()), RequestUnits.read(item.size()));
        last = item.number();
      }
    }
    return body.toResponse();
  }

  private static long position(String token) {
    try {
      return Long.parseLong(token);
    } catch (NumberFormatException e) {
      throw Failure.BAD_REQUEST.because("The continuation token is not one of this feed's.");
    }
  }
}
