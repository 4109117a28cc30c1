package dev.sluice.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;

/** {@code by_time(value, 'yyyy-MM/dd' [, input pattern])}: {@code 2013-07/16}. */
final class ByTime implements PartitionFunction {
  private static final int SECONDS_PER_DAY = 86_400;
  private static final Map<String, Long> MICROS_PER_UNIT =
      Map.of("epoch_seconds", 1_000_000L, "epoch_millis", 1_000L);

  @Override
  public String name() {
    return "by_time";
  }

  @Override
  public void check(Arguments arguments) {
    Arguments.require(arguments.size() == 1 || arguments.size() == 2, "by_time(ts, 'yyyy-MM/dd')");
    levelNames("", arguments);
  }

  @Override
  public Partitioner bind(DataType valueType, Arguments arguments) {
    Kind kind =
        Kind.of(valueType, Kind.TIMESTAMP, Kind.TIMESTAMP_NTZ, Kind.DATE, Kind.TEXT, Kind.INTEGER);
    TimeLevels levels = new TimeLevels(arguments.text(0));
    ZoneOffsets offsets =
        new ZoneOffsets(
            kind == Kind.DATE || kind == Kind.TIMESTAMP_NTZ ? ZoneOffset.UTC : arguments.zone());
    long unit = kind == Kind.DATE ? SECONDS_PER_DAY * 1_000_000L : 1;
    int step = levels.stepSeconds();
    return new Partitioner() {
      public long key(long value) {
        return Math.floorDiv(offsets.toLocal(Math.floorDiv(value * unit, 1_000_000)), step);
      }

      public long key(byte[] b, int from, int to) {
        return key(TimeText.micros(new String(b, from, to - from, UTF_8), arguments.zone()));
      }

      public String label(long key) {
        return levels.label(key * step);
      }
    };
  }

  @Override
  public List<String> levelNames(String column, Arguments arguments) {
    return new TimeLevels(arguments.text(0)).names();
  }

  @Override
  public boolean canGive(String label, Arguments arguments) {
    return new TimeLevels(arguments.text(0)).canGive(label);
  }
}
