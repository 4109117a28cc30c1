package dev.sluice.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.support.Text;
import dev.sluice.testing.DuckDb;
import dev.sluice.testing.StreamProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.file.PathUtils;

/**
 * Kills a stream under load at random moments, and checks that no acknowledged record is lost and
 * none is doubled. The one optional argument is the number of kills.
 */
public final class StreamKillCheck {
  private static final int SENDERS = 3;
  private static final int RECORDS_PER_CONNECTION = 2000;

  private final AtomicInteger connections = new AtomicInteger();
  private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();

  private StreamKillCheck() {}

  public static void main(String[] args) throws Exception {
    Path table = Files.createTempDirectory("sluice-kill");
    if (!new StreamKillCheck().run(table, args.length == 0 ? 20 : Integer.parseInt(args[0]))) {
      System.out.println("FAILED; the table is in " + table);
      System.exit(1);
    }
    PathUtils.deleteDirectory(table);
  }

  private boolean run(Path table, int kills) throws Exception {
    Random random = new Random(1);
    int amidBatch = 0;
    for (int kill = 0; kill < kills; kill++) {
      List<Thread> senders = new ArrayList<>();
      try (StreamProcess stream = start(table)) {
        for (int i = 0; i < SENDERS; i++) {
          senders.add(new Thread(() -> sendUntilRefused(stream.port())));
          senders.get(i).start();
        }
        for (int commits = random.nextInt(3); commits > 0; commits--) {
          stream.process().inputReader().readLine();
        }
        Thread.sleep(random.nextInt(1000));
      }
      for (Thread sender : senders) {
        sender.join();
      }
      try (var batches = Files.newDirectoryStream(table.resolve("_sluice/spool"), "*.batch")) {
        amidBatch += batches.iterator().hasNext() ? 1 : 0;
      }
    }
    try (StreamProcess stream = start(table)) {
      System.out.println(Text.format("%d kills, %d of them amid a batch", kills, amidBatch));
      return stream.terminate() == 0 && check(table);
    }
  }

  private static StreamProcess start(Path table) throws IOException {
    return StreamProcess.start(
        List.of("-Xmx1g"),
        table,
        "--schema=connection int, n int",
        "--partition=by_hash(n, 5)",
        "--close-timeout=300ms");
  }

  private void sendUntilRefused(int port) {
    try {
      while (true) {
        int connection = connections.getAndIncrement();
        StringBuilder records = new StringBuilder();
        for (int n = 0; n < RECORDS_PER_CONNECTION; n++) {
          records.append(connection).append(',').append(n).append('\n');
        }
        StreamProcess.send(port, records.toString().getBytes(UTF_8));
        acknowledged.add(String.valueOf(connection));
      }
    } catch (IOException killed) {
      // The end of this round. What was not acknowledged may be in the table, but only once.
    }
  }

  private boolean check(Path table) {
    Set<String> lost = new HashSet<>(acknowledged);
    DuckDb.query(
            table,
            "select connection from t group by 1 having count(distinct n) = "
                + RECORDS_PER_CONNECTION)
        .forEach(lost::remove);
    String doubled =
        DuckDb.query(table, "select count(*) - count(distinct connection::bigint << 32 | n) from t")
            .get(0);
    System.out.println(
        Text.format(
            "%,d records acknowledged; %d connections with a lost record; %s records doubled",
            (long) acknowledged.size() * RECORDS_PER_CONNECTION, lost.size(), doubled));
    return !acknowledged.isEmpty() && lost.isEmpty() && doubled.equals("0");
  }
}
