package dev.sluice.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs the SQL that is its argument in DuckDB. */
public final class DuckDbJob {
  private DuckDbJob() {}

  public static void main(String[] arguments) throws SQLException {
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = db.createStatement()) {
      statement.execute(
          "set autoinstall_known_extensions = false; set preserve_insertion_order = false");
      statement.execute(arguments[0]);
    }
  }
}
