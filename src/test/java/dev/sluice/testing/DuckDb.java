package dev.sluice.testing;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The independent reader. */
public final class DuckDb {
  private DuckDb() {}

  /** Runs SQL on a Parquet table, named {@code t}, whose partition values are text. */
  public static List<String> query(Path table, String sql) {
    return query(
        """
        create view t as from read_parquet('%s/**/*.parquet',
          hive_partitioning = true, hive_types_autocast = false, union_by_name = true); %s\
        """
            .formatted(table, sql));
  }

  /** Gives each row as its values joined by {@code |}. */
  public static List<String> query(String sql) {
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = db.createStatement()) {
      statement.execute("set autoinstall_known_extensions = false; set timezone = 'UTC'");
      ResultSet result = statement.executeQuery(sql);
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        List<String> values = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          values.add(String.valueOf(result.getString(i)));
        }
        rows.add(String.join("|", values));
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
