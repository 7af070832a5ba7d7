package dev.linfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.linfit.io.ModelFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that a release saved, which every later one must open. Never make these files again. */
class SavedModelsTest {
  private static final Path FOLDER = Path.of("src/test/resources/saved-models/version-1");

  @ParameterizedTest
  @ValueSource(strings = {"functions", "cleaned", "clustered", "aliased", "selected", "lasso"})
  void opensWholeAndPredictsTheSameBits(String name) throws IOException {
    Path file = FOLDER.resolve(name + ".json");
    Run run =
        Run.of(
            "predict",
            file,
            FOLDER.resolve("rows.csv"),
            "--interval",
            name.equals("lasso") ? "none" : "prediction");
    assertThat(run.out()).as(run.err()).isEqualTo(Files.readString(FOLDER.resolve(name + ".csv")));

    ByteArrayOutputStream again = new ByteArrayOutputStream();
    ModelFile.write(ModelFile.load(file), again);
    JsonNode saved = new ObjectMapper().readTree(file.toFile());
    assertThat(new ObjectMapper().readTree(again.toByteArray())).isEqualTo(saved);
  }
}
