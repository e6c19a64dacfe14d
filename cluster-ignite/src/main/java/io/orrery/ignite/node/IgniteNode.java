package io.orrery.ignite.node;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.ignite.IgniteServer;
import org.apache.ignite.InitParameters;
import org.apache.ignite.lang.IgniteException;

/**
 * One node of an Ignite cluster on loopback. Its arguments are its folder, its number from 0, how
 * many nodes there are, and the first of three ports for each: clients', peers' and REST.
 */
public final class IgniteNode {
  private static final int PORTS_PER_NODE = 3;

  /**
   * Unless told otherwise, Ignite does not sync its Raft log, and takes 25 s to miss a node. A
   * paused client must lose its connection within the 30 s for which Ignite remembers an aborted
   * transaction.
   */
  private static final String CONFIGURATION =
      """
      ignite {
        clientConnector { port = %d, listenAddresses = ["127.0.0.1"], idleTimeoutMillis = 10000 }
        network {
          port = %d
          listenAddresses = ["127.0.0.1"]
          membership { failurePingIntervalMillis = 700, scaleCube.membershipSuspicionMultiplier = 2 }
          nodeFinder { type = STATIC, netClusterNodes = %s }
        }
        rest.port = %d
        raft.fsync = true
        storage.profiles = [{ name = default, engine = aipersist, sizeBytes = 536870912 }]
      }
      """;

  /**
   * A scan waits until each replica has heard of its moment: for the first three settings added up,
   * which is over a second by default. A call to a lost node waits for the last, or else a minute.
   */
  private static final String CLUSTER_CONFIGURATION =
      """
      ignite {
        replication.idleSafeTimePropagationDurationMillis = 50
        system.idleSafeTimeSyncIntervalMillis = 40
        schemaSync.maxClockSkewMillis = 10
        replication.rpcTimeoutMillis = 3000
      }
      """;

  private IgniteNode() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    int number = Integer.parseInt(arguments[1]);
    int count = Integer.parseInt(arguments[2]);
    int firstPort = Integer.parseInt(arguments[3]);
    endWithParent();

    System.setProperty("micronaut.server.host", "127.0.0.1");
    int port = firstPort + PORTS_PER_NODE * number;
    List<String> peers =
        IntStream.range(0, count)
            .mapToObj(each -> "\"127.0.0.1:%d\"".formatted(firstPort + PORTS_PER_NODE * each + 1))
            .toList();
    Path file = folder.resolve("ignite.conf");
    Files.writeString(file, CONFIGURATION.formatted(port, port + 1, peers, port + 2));

    IgniteServer server = IgniteServer.start(name(number), file, folder);
    CompletableFuture<Void> joined = server.waitForInitAsync();
    if (number == 0) {
      initialize(server, count, joined);
    }
    joined.join();
    System.out.println("ready");
  }

  private static String name(int number) {
    return "ignite-" + number;
  }

  /** This fails until every node has come up, and changes nothing once it has been done. */
  private static void initialize(IgniteServer server, int count, CompletableFuture<Void> joined)
      throws InterruptedException {
    List<String> names = IntStream.range(0, count).mapToObj(IgniteNode::name).toList();
    InitParameters cluster =
        InitParameters.builder()
            .clusterName("orrery")
            .metaStorageNodeNames(names)
            .cmgNodeNames(names)
            .clusterConfiguration(CLUSTER_CONFIGURATION)
            .build();
    while (!joined.isDone()) {
      try {
        server.initCluster(cluster);
        return;
      } catch (IgniteException notYet) {
        System.err.println("Waiting for the other nodes: " + notYet.getMessage());
        TimeUnit.SECONDS.sleep(1);
      }
    }
  }

  /** Standard input closes when the parent ends, even if it was killed. */
  private static void endWithParent() {
    new Thread(
            () -> {
              try {
                System.in.transferTo(OutputStream.nullOutputStream());
              } catch (IOException e) {
                System.err.println("Lost the parent process: " + e);
              }
              // Every commit is in the synced Raft log already.
              Runtime.getRuntime().halt(0);
            })
        .start();
  }
}
