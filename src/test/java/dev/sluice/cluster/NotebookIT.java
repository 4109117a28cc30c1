package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the notes in the Scala REPL, which is what Zeppelin's interpreter is, and compares what each
 * paragraph prints with its saved result. {@code -Dnotebooks.save} saves the results instead.
 */
class NotebookIT {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** What Zeppelin does before the first paragraph, and for {@code %sql}. */
  private static final String PRELUDE =
      """
      val spark = org.apache.spark.sql.SparkSession.builder().getOrCreate()
      import spark.implicits._
      import org.apache.spark.sql.functions._
      def table(sql: String): Unit = {
        val rows = spark.sql(sql)
        (rows.columns.toSeq +: rows.collect().map(_.toSeq)).foreach(r => println(r.mkString("\\t")))
      }
      """;

  @TempDir static Path directory;

  @BeforeAll
  static void createData() throws IOException {
    Path data = Files.createDirectories(directory.resolve("data"));
    Files.createSymbolicLink(data.resolve("sample"), Build.PEOPLE.getParent());
    new Shell(directory)
        .start(List.of(Build.PROJECT.resolve("data/create-data.sh")), "data/generated")
        .result()
        .expect(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"people.zpln", "partition-functions.zpln"})
  void everyParagraphPrintsItsSavedResult(String name) throws IOException {
    Path file = Build.PROJECT.resolve("notebooks").resolve(name);
    JsonNode note = JSON.readTree(file.toFile());
    List<JsonNode> paragraphs = new ArrayList<>();
    note.get("paragraphs").forEach(paragraphs::add);
    paragraphs.removeIf(paragraph -> is(paragraph, "%md"));

    List<String> outputs = interpret(paragraphs.stream().map(NotebookIT::scala).toList());

    assertThat(outputs)
        .hasSameSizeAs(paragraphs)
        .noneMatch(out -> out.matches("(?s).*(error:|Exception).*"));
    for (int i = 0; i < paragraphs.size(); i++) {
      JsonNode paragraph = paragraphs.get(i);
      ArrayNode saved = (ArrayNode) paragraph.at("/results/msg");
      if (Boolean.getBoolean("notebooks.save")) {
        saved.removeAll().addAll(messages(paragraph, outputs.get(i)));
        Files.writeString(file, note.toPrettyString() + "\n");
      }
      assertThat(messages(paragraph, outputs.get(i)))
          .as(paragraph.get("title").asText())
          .isEqualTo(saved);
    }
  }

  private static boolean is(JsonNode paragraph, String interpreter) {
    return paragraph.get("text").asText().startsWith(interpreter + "\n");
  }

  private static String scala(JsonNode paragraph) {
    String body = paragraph.get("text").asText().split("\n", 2)[1];
    return is(paragraph, "%sql") ? "table(\"\"\"" + body + "\"\"\")" : body;
  }

  private static ArrayNode messages(JsonNode paragraph, String output) {
    ArrayNode messages = JSON.createArrayNode();
    if (!output.isEmpty()) {
      messages
          .addObject()
          .put("type", is(paragraph, "%sql") ? "TABLE" : "TEXT")
          .put("data", output + "\n");
    }
    return messages;
  }

  /** Pastes each paragraph whole, as Zeppelin does, and returns what each printed. */
  private static List<String> interpret(List<String> paragraphs) throws IOException {
    Path scratch = Files.createTempDirectory(directory, "repl");
    StringBuilder input = new StringBuilder(":silent\n");
    input.append(":paste " + Files.writeString(scratch.resolve("prelude"), PRELUDE) + "\n");
    for (int i = 0; i < paragraphs.size(); i++) {
      input.append(
          ":paste "
              + Files.writeString(scratch.resolve("paragraph" + i), paragraphs.get(i))
              + "\n");
    }
    List<String> java = Build.java(Build.JAR + ":" + Build.spark() + ":" + Build.testJars("scala"));
    Shell.Running repl =
        new Shell(directory)
            .start(
                java,
                List.of("-Dspark.master=local[2]", "-Dspark.ui.enabled=false"),
                List.of(
                    "-Dspark.sql.shuffle.partitions=2", "-Dspark.repl.class.outputDir=" + scratch),
                List.of(
                    "scala.tools.nsc.MainGenericRunner", "-usejavacp", "-Xjline:off", "-nowarn"),
                List.of("-Yrepl-class-based", "-Yrepl-outdir", scratch));
    repl.process().outputWriter().append(input).append("sys.exit(0)\n").flush();

    return byParagraph(repl.result().expect(0).out());
  }

  private static List<String> byParagraph(String transcript) {
    return Pattern.compile("Pasting file \\S+paragraph\\d+\\.\\.\\.\n// Exiting paste mode.*\n")
        .splitAsStream(transcript)
        .skip(1)
        .map(output -> output.replace("scala> ", "").stripTrailing())
        .toList();
  }
}
