package dev.sluice.parse.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.input.DamagedInputException;
import dev.sluice.option.Options;
import dev.sluice.read.ReadOptions;
import dev.sluice.testing.Parsing;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the cases in {@code resources/xml}. Each has a title, options after {@code @}, the input,
 * and after {@code --} the rows without their nulls, rejects as {@code ! line: reason | text}, or
 * damage.
 */
class XmlCasesTest {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(u\\w{4}|[rnt])");
  private static final Pattern REJECT = Pattern.compile("! (\\d+): (.*) \\| ?(.*)");

  @TestFactory
  List<DynamicTest> reading() throws IOException {
    return cases("reading.txt");
  }

  @TestFactory
  List<DynamicTest> rejecting() throws IOException {
    return cases("rejecting.txt");
  }

  private static List<DynamicTest> cases(String file) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (InputStream in = XmlCasesTest.class.getResourceAsStream("/xml/" + file)) {
      for (String text : new String(in.readAllBytes(), UTF_8).substring(3).split("\n\n== ", -1)) {
        List<String> lines = text.lines().toList();
        int divider = lines.indexOf("--");
        List<String> given = lines.subList(1, divider);
        List<String> expected = lines.subList(divider + 1, lines.size());
        tests.add(
            DynamicTest.dynamicTest(
                lines.get(0),
                () -> {
                  check(parsing(given), given, expected);
                  check(parsing(given).window(1).splitEvery(1), given, expected);
                }));
      }
    }
    return tests;
  }

  private static Parsing parsing(List<String> given) {
    Parsing parsing = Parsing.of(new XmlFormat());
    for (String line : starting(given, "@")) {
      String[] option = line.substring(1).split(" ", 2);
      parsing.with(Options.named(option[0], ReadOptions.ALL), option[1]);
    }
    return parsing;
  }

  private static void check(Parsing parsing, List<String> given, List<String> expected) {
    String input =
        unescape(
            String.join("\n", given.subList(starting(given, "@").size(), given.size())) + "\n");
    if (expected.get(0).startsWith("damaged: ")) {
      assertThatThrownBy(() -> parsing.read(input))
          .hasCauseInstanceOf(DamagedInputException.class)
          .hasMessageContaining(expected.get(0).substring("damaged: ".length()));
      return;
    }
    Parsing.Result result = parsing.read(input);
    assertThat(result.rows().stream().map(XmlCasesTest::show))
        .as("rows, beside the rejects %s", result.rejects())
        .containsExactlyElementsOf(
            starting(expected, "{").stream().map(XmlCasesTest::unescape).toList());
    assertThat(result.rejects())
        .zipSatisfy(
            starting(expected, "!"),
            (reject, line) -> {
              var parts = REJECT.matcher(line).results().findFirst().orElseThrow();
              assertThat(reject.text()).isEqualTo(unescape(parts.group(3)));
              assertThat(reject.line()).isEqualTo(Long.parseLong(parts.group(1)));
              assertThat(reject.reason()).contains(parts.group(2));
            });
  }

  private static List<String> starting(List<String> lines, String prefix) {
    return lines.stream().filter(line -> line.startsWith(prefix)).toList();
  }

  private static String show(Object value) {
    if (value instanceof Map<?, ?> struct) {
      return struct.entrySet().stream()
          .filter(field -> field.getValue() != null)
          .map(field -> field.getKey() + "=" + show(field.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return value instanceof List<?> items
        ? items.stream().map(XmlCasesTest::show).toList().toString()
        : String.valueOf(value);
  }

  private static String unescape(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            escape ->
                escape.group(1).length() == 1
                    ? escape.group().translateEscapes()
                    : Character.toString(Integer.parseInt(escape.group(1).substring(1), 16)));
  }
}
