package dev.sluice.parse.delimited;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.option.Options;
import dev.sluice.support.UsageException;
import dev.sluice.testing.FormatCases;
import dev.sluice.testing.Parsing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedFormatTest {
  private static final Path SHARED = Path.of("../shared/data");

  private final Parsing parsing = Parsing.of(new DelimitedFormat());

  @TestFactory
  Stream<DynamicTest> cases() throws IOException {
    return FormatCases.of(new DelimitedFormat());
  }

  @Test
  void aFileCalledCsvMayBeOneColumnOfText(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("towns.CSV"), "town\nOslo\nRome\n");
    assertThat(parsing.read(file).column("town")).containsExactly("Oslo", "Rome");
  }

  @Test
  void findsTheLayoutBehindAFirstRowThatIsLongerThanTheWindow() {
    String text = "line; of text\n".repeat(20_000);
    Parsing.Result result = parsing.read("1,\"" + text + "\"\n2,b\n");
    assertThat(result.column("c1")).containsExactly(text, "b");
  }

  @Test
  void readsThousandsOfColumns() {
    List<String> numbers = IntStream.range(0, 9000).mapToObj(Integer::toString).toList();
    String header =
        numbers.stream().map(number -> "column" + number).collect(Collectors.joining(";"));
    Parsing.Result result = parsing.read(header + "\n" + String.join(";", numbers));
    assertThat(result.schema().size()).isEqualTo(9000);
    assertThat(result.column("column8999")).containsExactly(8999L);
  }

  @Test
  void aDecimalCommaMayComeAfterManyWholeNumbers() {
    Parsing.Result result = parsing.read("id;amount\n" + "1;2\n".repeat(500) + "2;2,5\n");
    assertThat(result.column("amount")).startsWith(2.0).endsWith(2.5);
  }

  @Test
  void linesThatEachOpenAQuoteAreRejectedOneByOne() {
    Parsing.Result result =
        parsing.read("id,v\n" + "1,a\n".repeat(200) + "a\",\"b\n".repeat(50_000));
    assertThat(result.rows()).hasSize(200);
    assertThat(result.rejects().size()).isGreaterThan(49_900);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\\n", "\\|", "\\u000d"})
  void refusesADelimiterThatCannotWork(String delimiter) {
    assertThatThrownBy(() -> Options.NONE.with(DelimitedOptions.DELIMITER, delimiter))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("--delimiter");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "comma_in_quotes",
        "empty",
        "empty_crlf",
        "escaped_quotes",
        "json",
        "newlines",
        "newlines_crlf",
        "quotes_and_newlines",
        "simple",
        "simple_crlf",
        "utf8"
      })
  void givesThePublishedAnswersOfCsvSpectrum(String name) throws IOException {
    Path spectrum = SHARED.resolve("csv-spectrum");
    assumeTrue(Files.isDirectory(spectrum));
    List<?> answer =
        new ObjectMapper()
            .readValue(spectrum.resolve("json/" + name + ".json").toFile(), List.class);
    List<Map<?, ?>> rows = parsing.read(spectrum.resolve("csvs/" + name + ".csv")).rows();
    assertThat(rows).<Object>map(DelimitedFormatTest::asText).isEqualTo(answer);
  }

  @ParameterizedTest
  @CsvSource({
    "app1to10-10000,\\x01",
    "date-counters-custom-10000,','",
    "date-counters-default-10000,','",
    "hash-10000,','"
  })
  void readsTheSpringXdSamplesAsSplittingEachLineDoes(String name, String delimiter)
      throws IOException {
    Path file = SHARED.resolve("spring-xd/" + name + ".txt");
    assumeTrue(Files.exists(file));
    assertThat(parsing.recognises(Files.readString(file))).isTrue();
    assertThat(parsing.read(file).rows())
        .map(row -> List.of(String.valueOf(row.get("c0")), String.valueOf(row.get("c1"))))
        .isEqualTo(
            Files.readAllLines(file).stream().map(line -> List.of(line.split(delimiter))).toList());
  }

  private static Map<Object, String> asText(Map<?, ?> row) {
    return row.entrySet().stream()
        .collect(
            Collectors.toMap(Map.Entry::getKey, cell -> Objects.toString(cell.getValue(), "")));
  }
}
