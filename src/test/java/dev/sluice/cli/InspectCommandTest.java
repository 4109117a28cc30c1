package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.support.Json;
import dev.sluice.testing.Cli;
import dev.sluice.testing.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
  @TempDir Path directory;

  @Test
  void showsFormatSchemaAndRows() throws IOException {
    Path file =
        put("a", "{\"id\":1,\"at\":{\"town\":\"K\\u001bln\"},\"tags\":[{\"k\":2},{\"k\":3}]}");
    assertThat(Cli.ok("inspect", file).out())
        .contains("Format: jsonl")
        .containsPattern("id +bigint +1")
        .containsPattern("at.town +string +K\\\\u001bln")
        .containsPattern("tags\\[].k +bigint +\\[2, 3]");
  }

  @Test
  void rowsPastTheSampleFitTheSchema() throws IOException {
    Path file = put("a.csv", "id,v\n" + "1,2\n".repeat(3000) + "1,late\n");
    Json shown = Json.parse(Cli.ok("inspect", file, "--json", "--rows", 5000).out());
    assertThat(shown.object("columns").text("v")).isEqualTo("string");
    assertThat(shown.list("rows", Json.class).get(3000).text("v")).isEqualTo("late");
  }

  @Test
  void namesDamage() throws IOException {
    Path file = put("cut.xml", "<rs><r><id>1</id></r><r><id>2</id></r>");
    assertThat(Cli.run("inspect", file).exits(1).err()).contains("cut.xml would be left out");
  }

  @Test
  void theJobThatItPrintsRuns() throws IOException {
    Path file = put("it's \"odd\" ${x} #1.txt", "1\t2\n3\t4\n");
    Path job = put("job.yaml", Cli.ok("inspect", file, "--job", "--delimiter", "\\t").out());
    Path table = directory.resolve("table");
    Cli.ok("run", job, "--set", "output=" + table);
    assertThat(DuckDb.query(table, "select sum(c1) from t")).containsExactly("6");
  }

  private Path put(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }
}
