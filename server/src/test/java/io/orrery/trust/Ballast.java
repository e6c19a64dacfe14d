package io.orrery.trust;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.client.ClientException;
import io.orrery.client.ContainerClient;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.PartitionKey;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Large writes, enough to make the store flush, compact and reuse its log files. */
final class Ballast {
  private static final String NOTE = "x".repeat(1_900_000);
  private static final PartitionKey KEY = PartitionKey.of(new JsonString("load"));

  /** Each replace also stores the version before it, so these come to about 270 MB. */
  private static final int WRITES = 70;

  private volatile long acknowledged;

  /** Writes enough to have reused a log, and then goes on in the background until cut off. */
  CompletableFuture<Void> start(OrreryClient client) {
    ContainerClient container = Data.create(client, "ballast", "/id", "{}");
    for (int i = 0; i < WRITES; i++) {
      write(container).orThrow();
    }
    return CompletableFuture.runAsync(
        () ->
            assertThatThrownBy(
                    () -> Stream.generate(() -> write(container)).forEach(Reply::orThrow))
                .isInstanceOfSatisfying(
                    ClientException.class, e -> assertThat(e.reply()).isEmpty()));
  }

  private Reply write(ContainerClient container) {
    JsonObject item =
        json("{'id':'load','count':%d}", acknowledged + 1).toBuilder().put("note", NOTE).build();
    Headers brief = new Headers().set(Header.PREFER, "return=minimal");
    Reply reply = OrreryClient.await(container.upsertItem(KEY, item, brief));
    acknowledged += reply.isSuccess() ? 1 : 0;
    return reply;
  }

  /** Checks the last write, if there was one, and deletes them all. */
  void checkAndDrop(OrreryClient client) {
    if (acknowledged > 0) {
      ContainerClient container = Data.container(client, "ballast");
      assertThat(Data.items(container).get(0).integer("count").orElseThrow())
          .isBetween(acknowledged, acknowledged + 1);
      container.delete();
      acknowledged = 0;
    }
  }
}
