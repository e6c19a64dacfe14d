package io.orrery.client;

import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The operations on one container, which need not exist yet, and on its items. */
public final class ContainerClient {
  private final OrreryClient client;
  private final ContainerName name;
  private final ResourcePath items;

  ContainerClient(OrreryClient client, ContainerName name) {
    this.client = client;
    this.name = name;
    this.items = name.path().child("docs");
  }

  public OrreryClient client() {
    return client;
  }

  public ContainerName name() {
    return name;
  }

  /** Creates the container in an existing database unless it exists, and says whether it did. */
  public boolean create(KeyDefinition key, Headers options) {
    return create(JsonObject.of("partitionKey", key.toJson()), options);
  }

  /** As {@link #create(KeyDefinition, Headers)}, from a whole definition apart from the id. */
  public boolean create(JsonObject definition, Headers options) {
    return client.createIfAbsent(
        ResourcePath.of("dbs", name.database(), "colls"),
        definition.toBuilder().put("id", name.container()).build(),
        options);
  }

  public JsonObject definition() {
    return client.call(Verb.GET, name.path()).json();
  }

  /** The partition key; empty if the container does not exist. */
  public Optional<KeyDefinition> key() {
    return client
        .find(name.path(), new Headers())
        .flatMap(definition -> definition.object("partitionKey"))
        .map(KeyDefinition::fromJson);
  }

  public void delete() {
    client.call(Verb.DELETE, name.path());
  }

  public Optional<Offer> offer() {
    return client.offerOf(definition());
  }

  public List<KeyRange> ranges() {
    Pages pages = client.feed(name.path().child("pkranges"), new Headers());
    return pages.objects("PartitionKeyRanges").stream().map(KeyRange::fromJson).toList();
  }

  public CompletableFuture<Reply> createItem(PartitionKey key, JsonObject item, Headers options) {
    return client.send(Verb.POST, items, scopedTo(key).setAll(options), Json.toBytes(item));
  }

  public CompletableFuture<Reply> upsertItem(PartitionKey key, JsonObject item, Headers options) {
    return createItem(key, item, new Headers().setAll(options).set(Header.IS_UPSERT, "true"));
  }

  public CompletableFuture<Reply> replaceItem(PartitionKey key, JsonObject item, Headers options) {
    ResourcePath path = items.child(item.requiredString("id"));
    return client.send(Verb.PUT, path, scopedTo(key).setAll(options), Json.toBytes(item));
  }

  public CompletableFuture<Reply> readItem(PartitionKey key, String id, Headers options) {
    return client.send(Verb.GET, items.child(id), scopedTo(key).setAll(options));
  }

  public CompletableFuture<Reply> deleteItem(PartitionKey key, String id, Headers options) {
    return client.send(Verb.DELETE, items.child(id), scopedTo(key).setAll(options));
  }

  /** Every item, or those in the scope that the options give. */
  public Pages items(Headers options) {
    return client.feed(items, options);
  }

  /** Runs a query across all partitions, or in the scope that the options give. */
  public Pages query(String sql, Headers options) {
    return query(JsonObject.builder().put("query", sql).build(), options);
  }

  /** Runs a query given as {@code query} and {@code parameters}. */
  public Pages query(JsonObject query, Headers options) {
    return client.query(items, query, options);
  }

  /** Headers that name a partition key, or a prefix of one, in the ASCII that headers allow. */
  public static Headers scopedTo(PartitionKey key) {
    String json = key.toString();
    var ascii = new StringBuilder(json.length());
    for (int i = 0; i < json.length(); i++) {
      char unit = json.charAt(i);
      if (unit <= '~') {
        ascii.append(unit);
      } else {
        ascii.append("\\u").append(HexFormat.of().toHexDigits(unit));
      }
    }
    return new Headers().set(Header.PARTITION_KEY, ascii.toString());
  }
}
