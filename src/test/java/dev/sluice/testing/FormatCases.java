package dev.sluice.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.input.DamagedInputException;
import dev.sluice.option.Options;
import dev.sluice.parse.InputFormat;
import dev.sluice.read.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs the cases of {@code cases/FORMAT.txt}: whole, and split at every record with a tiny window.
 * A case starts with {@code == title}, and its lines start with one of these marks.
 *
 * <pre>
 * - an option's name and value       : the schema
 * &lt; a line of input, with escapes    &gt; a row, with escapes
 * ! a reject's line and reason       ~ part of a note
 * x why the input is damaged         ? whether the format recognises the input
 * </pre>
 */
public final class FormatCases {
  private final InputFormat format;
  private final List<String> lines;

  private FormatCases(InputFormat format, List<String> lines) {
    this.format = format;
    this.lines = lines;
  }

  public static Stream<DynamicTest> of(InputFormat format) throws IOException {
    try (InputStream cases =
        FormatCases.class.getResourceAsStream("/cases/" + format.name() + ".txt")) {
      return Arrays.stream(new String(cases.readAllBytes(), UTF_8).split("(?m)^== "))
          .skip(1)
          .map(text -> text.lines().toList())
          .map(
              lines ->
                  DynamicTest.dynamicTest(
                      lines.get(0), new FormatCases(format, lines.subList(1, lines.size()))::run));
    }
  }

  private void run() {
    String input = String.join("\n", unescaped('<')) + "\n";
    for (String expected : marked('?')) {
      assertThat(parsing().recognises(input)).as("recognised").hasToString(expected);
    }
    for (String reason : marked('x')) {
      assertThatThrownBy(() -> parsing().read(input))
          .hasCauseInstanceOf(DamagedInputException.class)
          .hasMessageContaining(reason);
    }
    if (marked('x').isEmpty() && !marked('?').contains("false")) {
      check(parsing().read(input));
      check(parsing().window(1).splitEvery(1).read(input.substring(0, input.length() - 1)));
    }
  }

  private void check(Parsing.Result result) {
    assertThat(result.texts()).as("rows beside %s", result.rejects()).isEqualTo(unescaped('>'));
    assertThat(result.rejects())
        .zipSatisfy(
            marked('!'),
            (reject, expected) ->
                assertThat(reject.line() + " " + reject.reason()).startsWith(expected));
    marked(':')
        .forEach(
            schema ->
                assertThat(result.schema().catalogString()).isEqualTo("struct<" + schema + ">"));
    marked('~')
        .forEach(
            note -> assertThat(result.notes()).anySatisfy(text -> assertThat(text).contains(note)));
  }

  private Parsing parsing() {
    Parsing parsing = Parsing.of(format);
    for (String option : marked('-')) {
      String[] nameAndValue = option.split(" ", 2);
      parsing.with(Options.named(nameAndValue[0], ReadOptions.ALL), nameAndValue[1]);
    }
    return parsing;
  }

  private List<String> unescaped(char mark) {
    return marked(mark).stream().map(StringEscapeUtils::unescapeJava).toList();
  }

  private List<String> marked(char mark) {
    return lines.stream()
        .filter(line -> !line.isEmpty() && line.charAt(0) == mark)
        .map(line -> line.substring(Math.min(2, line.length())))
        .toList();
  }
}
