package dev.sluice.benchmark;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sluice.support.Text;
import dev.sluice.testing.DuckDb;
import dev.sluice.testing.StreamProcess;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import org.apache.commons.io.file.PathUtils;

/**
 * Sends lines of 100 bytes over loopback TCP into Parquet, partitioned by day of arrival and level.
 * The optional arguments are the seconds to send for, and the lines per second. Memory is read from
 * Linux's /proc.
 */
public final class StreamBenchmark {
  private static final int LINE_BYTES = 100;
  private static final int LINES_PER_WRITE = 1000;

  /** They repeat too seldom to flatter compression. */
  private static final int DISTINCT_LINES = 1_000_000;

  private static final List<String> LEVELS = List.of("DEBUG", "INFO_", "WARN_", "ERROR");

  private StreamBenchmark() {}

  public static void main(String[] args) throws Exception {
    int seconds = args.length > 0 ? Integer.parseInt(args[0]) : 600;
    int linesPerSecond = args.length > 1 ? Integer.parseInt(args[1]) : 600_000;
    byte[] lines = lines();
    Path table = Files.createTempDirectory("sluice-stream");
    try (StreamProcess stream = start(table)) {
      List<String> reports = new CopyOnWriteArrayList<>();
      new Thread(() -> stream.process().inputReader().lines().forEach(reports::add)).start();
      long start = System.nanoTime();
      long sent = send(stream, lines, seconds, linesPerSecond);
      while (figures(reports, "recordsRead").sum() < sent && stream.process().isAlive()) {
        Thread.sleep(50);
      }
      double elapsed = (System.nanoTime() - start) / 1e9;
      double cpuSeconds = stream.process().info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
      int status = stream.terminate();
      long rows = Long.parseLong(DuckDb.query(table, "select count(*) from t").get(0));
      System.out.println(
          Text.format(
              "exit %d; %,d lines sent, %,d committed in %.1f s: %,.0f a second; %.1f CPU seconds",
              status, sent, rows, elapsed, rows / elapsed, cpuSeconds));
      printLatency(figures(reports, "seconds").boxed().toList());
      if (status != 0 || rows != sent) {
        throw new IllegalStateException("The table does not hold what was sent.");
      }
    } finally {
      PathUtils.deleteDirectory(table);
    }
  }

  private static StreamProcess start(Path table) throws IOException {
    return StreamProcess.start(
        List.of("-Xmx1g"),
        table,
        "--partition=by_time(_arrival, 'yyyy-MM-dd')",
        "--partition=c2",
        "--close-timeout=2s",
        "--json");
  }

  private static long send(StreamProcess stream, byte[] lines, int seconds, int linesPerSecond)
      throws IOException {
    long start = System.nanoTime();
    long sent = 0;
    int tenths = 0;
    try (Socket socket = StreamProcess.connect(stream.port())) {
      for (double elapsed = 0; elapsed < seconds; elapsed = (System.nanoTime() - start) / 1e9) {
        int offset = (int) (sent % DISTINCT_LINES) * LINE_BYTES;
        socket.getOutputStream().write(lines, offset, LINES_PER_WRITE * LINE_BYTES);
        sent += LINES_PER_WRITE;
        LockSupport.parkNanos(start + (long) (1e9 * sent / linesPerSecond) - System.nanoTime());
        if (elapsed >= (tenths + 0.5) * seconds / 10) {
          tenths++;
          System.out.println(Text.format("%4.0f s: %,d lines, %s", elapsed, sent, memory(stream)));
        }
      }
      StreamProcess.awaitAcknowledgement(socket);
    }
    return sent;
  }

  private static String memory(StreamProcess stream) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + stream.process().pid() + "/status")).stream()
        .filter(line -> line.startsWith("VmRSS"))
        .findFirst()
        .orElseThrow()
        .replaceAll("\\s+", " ");
  }

  private static DoubleStream figures(List<String> reports, String key) {
    return reports.stream()
        .map(report -> report.replaceFirst(".*\"" + key + "\":([\\d.]+).*", "$1"))
        .mapToDouble(Double::parseDouble);
  }

  private static void printLatency(List<Double> batchSeconds) {
    List<Double> sorted = batchSeconds.stream().sorted().toList();
    System.out.println(
        Text.format(
            "%d batches; seconds from closing to commit: first %.2f, median %.2f, longest %.2f; %d over 2",
            sorted.size(),
            batchSeconds.get(0),
            sorted.get(sorted.size() / 2),
            sorted.get(sorted.size() - 1),
            sorted.stream().filter(seconds -> seconds > 2).count()));
  }

  private static byte[] lines() {
    Random random = new Random(1);
    StringBuilder lines = new StringBuilder(DISTINCT_LINES * LINE_BYTES);
    for (int i = 1; i <= DISTINCT_LINES; i++) {
      lines.append(i).append(',').append(Instant.ofEpochSecond(1_700_000_000 + i / 10)).append(',');
      lines
          .append(LEVELS.get(random.nextInt(LEVELS.size())))
          .append(",app")
          .append(random.nextInt(50));
      lines.append(',').append(random.nextInt(5000)).append(",request ");
      lines.append(Integer.toHexString(random.nextInt())).append(" served from cache");
      lines.append(".".repeat(i * LINE_BYTES - 1 - lines.length())).append('\n');
    }
    return lines.toString().getBytes(US_ASCII);
  }
}
