package io.orrery.api;

import static io.orrery.model.protocol.Verb.DELETE;
import static io.orrery.model.protocol.Verb.GET;
import static io.orrery.model.protocol.Verb.PATCH;
import static io.orrery.model.protocol.Verb.POST;
import static io.orrery.model.protocol.Verb.PUT;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.api.items.ChangeFeed;
import io.orrery.api.items.Items;
import io.orrery.api.items.batch.Batches;
import io.orrery.api.partitions.Explain;
import io.orrery.api.partitions.Metrics;
import io.orrery.api.partitions.RangeStatistics;
import io.orrery.api.partitions.Reports;
import io.orrery.api.partitions.Upkeep;
import io.orrery.api.query.IndexStatus;
import io.orrery.api.query.Queries;
import io.orrery.api.resources.Account;
import io.orrery.api.resources.Addresses;
import io.orrery.api.resources.Containers;
import io.orrery.api.resources.Databases;
import io.orrery.api.resources.EncryptionKeys;
import io.orrery.api.resources.KeyRanges;
import io.orrery.api.resources.Offers;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import java.util.function.Function;

/** Every operation that the server offers. A star stands for an id. */
final class RouteTable {
  private static final String DATABASE = "/dbs/*";
  private static final String ENCRYPTION_KEYS = DATABASE + "/clientencryptionkeys";
  private static final String CONTAINER = DATABASE + "/colls/*";
  private static final String ITEMS = CONTAINER + "/docs";
  private static final String ITEM = ITEMS + "/*";
  private static final String ORRERY_CONTAINER = "/_orrery" + CONTAINER;

  private final Router router;

  RouteTable(Router router) {
    this.router = router;
  }

  void addAll() {
    router.on(GET, "/").quick(Account::read);
    router.on(GET, "/addresses").quick(Addresses::list);
    databases();
    containers();
    offers();
    queries();
    items();
    partitions();
  }

  private void databases() {
    feed("/dbs", Databases::list);
    router.on(POST, "/dbs").slow(Databases::create);
    router.on(GET, DATABASE).quick(Databases::read);
    router.on(DELETE, DATABASE).slow(Databases::delete);
    feed(ENCRYPTION_KEYS, EncryptionKeys::list);
    router.on(POST, ENCRYPTION_KEYS).slow(EncryptionKeys::create);
    router.on(GET, ENCRYPTION_KEYS + "/*").quick(EncryptionKeys::read);
    router.on(PUT, ENCRYPTION_KEYS + "/*").slow(EncryptionKeys::replace);
  }

  private void containers() {
    feed(DATABASE + "/colls", Containers::list);
    router.on(POST, DATABASE + "/colls").slow(Containers::create);
    router
        .on(GET, CONTAINER)
        .when(Header.POPULATE_PARTITION_STATISTICS)
        .slow(RangeStatistics::readContainer);
    router.on(GET, CONTAINER).quick(Containers::read);
    router.on(PUT, CONTAINER).slow(Containers::replace);
    router.on(DELETE, CONTAINER).slow(Containers::delete);
    feed(CONTAINER + "/conflicts", Containers::conflicts);
    router.on(GET, CONTAINER + "/conflicts/*").quick(Containers::conflict);
    router.on(DELETE, CONTAINER + "/conflicts/*").quick(Containers::conflict);
    router.on(GET, CONTAINER + "/pkranges").quick(KeyRanges::list);
    router.on(POST, CONTAINER + "/pkranges").when(Queries::isQuery).slow(KeyRanges::query);
    router.on(GET, CONTAINER + "/pkranges/*").quick(KeyRanges::read);
  }

  private void offers() {
    feed("/offers", Offers::list);
    router.on(GET, "/offers/*").quick(Offers::read);
    router.on(PUT, "/offers/*").slow(Offers::replace);
  }

  private void queries() {
    router.on(GET, ORRERY_CONTAINER + "/index").slow(IndexStatus::read);
    router.on(POST, ITEMS).when(Header.IS_QUERY_PLAN).slow(Queries::plan);
    router.on(POST, ITEMS).when(Queries::isQuery).slow(Queries::run);
  }

  private void items() {
    router.on(GET, ITEMS).when(RouteTable::isChangeFeed).slow(ChangeFeed::read);
    router.on(GET, ITEMS).slow(Queries::readFeed);

    router.on(POST, ITEMS).when(Header.IS_BATCH).slowAsync(Batches::run);

    router.on(POST, ITEMS).when(Header.IS_UPSERT).async(Items::upsert);
    router.on(POST, ITEMS).async(Items::create);
    router.on(GET, ITEM).quick(Items::read);
    router.on(PUT, ITEM).async(Items::replace);
    router.on(DELETE, ITEM).async(Items::delete);
    router.on(PATCH, ITEM).async(Items::patch);
    router.on(POST, CONTAINER + "/operations/*").slow(Items::deleteAll);
  }

  private void partitions() {
    router.on(GET, "/_orrery/metrics").slow(Metrics::scrape);
    router.on(GET, ORRERY_CONTAINER + "/partitions").slow(Reports::partitions);
    router.on(GET, ORRERY_CONTAINER + "/history").slow(Reports::history);
    router.on(POST, ORRERY_CONTAINER + "/explain").slow(Explain::query);
    router.on(POST, ORRERY_CONTAINER + "/split").slow(Upkeep::split);
    router.on(POST, ORRERY_CONTAINER + "/merge").slow(Upkeep::merge);
    router.on(POST, ORRERY_CONTAINER + "/redistribute").slow(Upkeep::redistribute);
  }

  /** A feed of metadata, which can be listed or queried. */
  private void feed(String shape, Function<Call, Response> handler) {
    router.on(GET, shape).quick(handler);
    router.on(POST, shape).when(Queries::isQuery).slow(handler);
  }

  private static boolean isChangeFeed(Headers headers) {
    return headers.has(Header.INCREMENTAL);
  }
}
