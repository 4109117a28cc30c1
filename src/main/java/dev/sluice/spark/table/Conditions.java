package dev.sluice.spark.table;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.not;

import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.IsNotNull;
import org.apache.spark.sql.sources.IsNull;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;
import org.apache.spark.sql.sources.StringStartsWith;
import org.jspecify.annotations.Nullable;

/** Turns the filters that Spark pushes down back into conditions. */
final class Conditions {
  private Conditions() {}

  /** Empty if the filter names other columns than these, or is of a rare kind. */
  static Optional<Column> of(Filter filter, List<String> columns) {
    List<String> quoted = columns.stream().map(QuotingUtils::quoteIfNeeded).toList();
    return quoted.containsAll(List.of(filter.references())) ? of(filter) : Optional.empty();
  }

  private static Optional<Column> of(Filter filter) {
    if (filter instanceof And and) {
      return of(and.left()).flatMap(left -> of(and.right()).map(left::and));
    } else if (filter instanceof Or or) {
      return of(or.left()).flatMap(left -> of(or.right()).map(left::or));
    } else if (filter instanceof Not negation) {
      return of(negation.child()).map(child -> not(child));
    }
    return Optional.ofNullable(comparison(filter));
  }

  private static @Nullable Column comparison(Filter filter) {
    if (filter instanceof EqualTo test) {
      return col(test.attribute()).equalTo(test.value());
    } else if (filter instanceof In test) {
      return col(test.attribute()).isin(test.values());
    } else if (filter instanceof GreaterThan test) {
      return col(test.attribute()).gt(test.value());
    } else if (filter instanceof GreaterThanOrEqual test) {
      return col(test.attribute()).geq(test.value());
    } else if (filter instanceof LessThan test) {
      return col(test.attribute()).lt(test.value());
    } else if (filter instanceof LessThanOrEqual test) {
      return col(test.attribute()).leq(test.value());
    } else if (filter instanceof StringStartsWith test) {
      return col(test.attribute()).startsWith(test.value());
    } else if (filter instanceof IsNull test) {
      return col(test.attribute()).isNull();
    }
    return filter instanceof IsNotNull test ? col(test.attribute()).isNotNull() : null;
  }
}
