package dev.sluice.spark;

import dev.sluice.support.Progress;
import dev.sluice.support.Secrets;
import dev.sluice.support.ThreadWorkers;
import dev.sluice.support.Workers;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Where work runs. Starting Spark takes longer than a small job does, so it starts only for SQL or
 * when a master is named; until then tasks run on threads.
 */
public final class Engine implements AutoCloseable {
  private static final String MASTER = "spark.master";
  private static final String HADOOP_PREFIX = "spark.hadoop.";

  /** For a Spark that serves this process alone: it listens on loopback and has no UI. */
  private static final Map<String, String> LOCAL_DEFAULTS =
      Map.of(
          MASTER,
          "local[*]",
          "spark.ui.enabled",
          "false",
          "spark.driver.host",
          "127.0.0.1",
          "spark.driver.bindAddress",
          "127.0.0.1",
          "spark.executor.heartbeatInterval",
          "1s",
          "spark.sql.shuffle.partitions",
          "" + 4 * Runtime.getRuntime().availableProcessors());

  private final Map<String, String> settings;
  private @Nullable SparkSession session;
  private @Nullable Configuration hadoop;
  private boolean ownsSpark;

  private Engine(Map<String, String> settings, @Nullable SparkSession session) {
    this.settings = Map.copyOf(settings);
    this.session = session;
  }

  /** Runs everything on the caller's session, which stays open. */
  public static Engine of(SparkSession session) {
    return new Engine(Map.of(MASTER, session.sparkContext().master()), session);
  }

  /** Takes Spark settings, {@code spark.hadoop.*} among them, over those of spark-submit. */
  public static Engine lazy(Map<String, String> sparkSettings) {
    Map<String, String> settings = new HashMap<>();
    for (String key : System.getProperties().stringPropertyNames()) {
      if (key.startsWith("spark.")) {
        settings.put(key, System.getProperty(key));
      }
    }
    settings.putAll(sparkSettings);
    return new Engine(settings, null);
  }

  public synchronized Configuration hadoop() {
    if (hadoop == null) {
      hadoop = hasMaster() ? session().sessionState().newHadoopConf() : localHadoop();
    }
    return hadoop;
  }

  public synchronized SparkSession session() {
    if (session == null) {
      ownsSpark = SparkSession.getDefaultSession().filter(Engine::isRunning).isEmpty();
      session = SparkSession.builder().config(sparkConf()).getOrCreate();
    }
    return session;
  }

  /** A session of its own, which keeps its views, this zone and ANSI mode from the caller's. */
  public SparkSession sessionIn(String zone) {
    SparkSession spark = session().newSession();
    spark.conf().set("spark.sql.ansi.enabled", "true");
    spark.conf().set("spark.sql.session.timeZone", zone);
    return spark;
  }

  public Secrets secrets() {
    return Secrets.in(settings);
  }

  public JavaSparkContext context() {
    return JavaSparkContext.fromSparkContext(session().sparkContext());
  }

  public Workers workers(Progress progress) {
    return hasMaster()
        ? sparkWorkers(progress)
        : new ThreadWorkers(Runtime.getRuntime().availableProcessors(), hadoop(), progress);
  }

  /** For work that needs Spark wherever it runs. */
  public SparkWorkers sparkWorkers(Progress progress) {
    return new SparkWorkers(context(), hadoop(), progress);
  }

  @Override
  public void close() {
    close(0);
  }

  /** With a status other than 0, YARN shows the application as failed. */
  public synchronized void close(int status) {
    if (ownsSpark && session != null) {
      session.sparkContext().stop(status);
    }
  }

  private boolean hasMaster() {
    return settings.containsKey(MASTER);
  }

  private static boolean isRunning(SparkSession session) {
    return !session.sparkContext().isStopped();
  }

  private SparkConf sparkConf() {
    SparkConf conf = new SparkConf();
    settings.forEach(conf::set);
    if (ownsSpark) {
      conf.setIfMissing("spark.app.name", "Sluice");
      conf.setIfMissing("spark.sql.session.timeZone", "UTC");
      conf.setIfMissing("spark.sql.ansi.enabled", "true");
      conf.setIfMissing("spark.ui.showConsoleProgress", "false");
      if (!hasMaster()) {
        LOCAL_DEFAULTS.forEach(conf::setIfMissing);
      }
    }
    return conf;
  }

  private Configuration localHadoop() {
    Configuration conf = new Configuration();
    settings.forEach(
        (key, value) -> {
          if (key.startsWith(HADOOP_PREFIX)) {
            conf.set(key.substring(HADOOP_PREFIX.length()), value);
          }
        });
    return conf;
  }
}
