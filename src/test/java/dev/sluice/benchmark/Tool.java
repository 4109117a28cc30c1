package dev.sluice.benchmark;

import static dev.sluice.benchmark.Benchmark.HOME;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A contestant, in the order of running, and the command line that it needs for a workload. */
enum Tool {
  SPARK,
  DUCKDB,
  SLUICE;

  private static final String CLASSES = HOME.resolve("target/benchmark/classes").toString();
  private static final String JAR = HOME.resolve("target/sluice.jar").toString();
  private static final String OWN_SPARK = "target/classpath";
  private static final String PEER_SPARK = "target/benchmark/spark.classpath";

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  List<String> command(Workload workload) throws IOException {
    return switch (this) {
      case SPARK ->
          sparkJob(workload, "spark", read(workload.has("sameSpark") ? OWN_SPARK : PEER_SPARK));
      case DUCKDB ->
          java(CLASSES + ":" + duckDbJar(), DuckDbJob.class.getName(), workload.text("duckdb", ""));
      case SLUICE -> sluice(workload);
    };
  }

  static List<String> launcher(List<String> arguments) {
    return join(List.of(HOME.resolve("run.sh").toString()), arguments);
  }

  private static List<String> sluice(Workload workload) throws IOException {
    String spark = read(OWN_SPARK);
    if (workload.has("library")) {
      return sparkJob(workload, "library", JAR + ":" + spark);
    } else if (workload.has("command")) {
      return launcher(workload.list("command"));
    }
    List<String> convert =
        join(
            List.of("convert", "{input}", "--to", "{output}", "--format", workload.format()),
            workload.list("convert"));
    return workload.has("submit")
        ? join(
            java(spark, "org.apache.spark.deploy.SparkSubmit", "--master", "local[*]", JAR),
            convert)
        : launcher(convert);
  }

  private static List<String> sparkJob(Workload workload, String key, String classpath) {
    String main = SparkJob.class.getName();
    return join(
        java(CLASSES + ":" + classpath, main, "to={output}", "format=" + workload.format()),
        join(List.of("from={input}"), workload.settings(key)));
  }

  private static List<String> java(String classpath, String... mainAndArguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return join(
        List.of(java, "@" + HOME.resolve("conf/jvm.options"), "-cp", classpath),
        List.of(mainAndArguments));
  }

  private static String duckDbJar() throws IOException {
    return Arrays.stream(read("target/benchmark/test.classpath").split(":", -1))
        .filter(jar -> jar.contains("duckdb_jdbc"))
        .findFirst()
        .orElseThrow();
  }

  private static String read(String file) throws IOException {
    return Files.readString(HOME.resolve(file)).strip();
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
