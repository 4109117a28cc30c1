package dev.sluice.cli;

/** Keeps Spark's log off the terminal unless it is asked for. */
final class Logging {
  private static final String CONFIGURATION = "log4j2.configurationFile";

  private Logging() {}

  /** A configuration that the user names is left in force. */
  static void configure(boolean verbose) {
    if (System.getProperty(CONFIGURATION) == null) {
      String name = verbose ? "verbose" : "quiet";
      System.setProperty(CONFIGURATION, "classpath:dev/sluice/cli/log4j2-" + name + ".properties");
    }
  }
}
