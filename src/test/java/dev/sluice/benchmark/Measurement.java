package dev.sluice.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What one whole process took, as GNU time reports it. */
record Measurement(int exitStatus, double seconds, double cpuSeconds, long peakBytes) {
  static Measurement of(ProcessBuilder process, Path log) throws IOException, InterruptedException {
    Path figures = Path.of(log + ".time");
    List<String> timed = new ArrayList<>(List.of("time", "-q", "-f", "%e %U %S %M", "-o"));
    timed.add(figures.toString());
    timed.addAll(process.command());
    File output = log.toFile();
    int status =
        process.command(timed).redirectErrorStream(true).redirectOutput(output).start().waitFor();
    String[] numbers = Files.readString(figures).strip().split(" ", -1);
    return new Measurement(
        status,
        Double.parseDouble(numbers[0]),
        Double.parseDouble(numbers[1]) + Double.parseDouble(numbers[2]),
        Long.parseLong(numbers[3]) * 1024);
  }
}
