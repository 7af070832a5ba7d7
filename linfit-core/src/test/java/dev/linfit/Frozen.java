package dev.linfit;

import dev.linfit.design.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** One case in a file of R's answers: a line that starts with "case", and the lines under it. */
public record Frozen(List<String> head, List<List<String>> lines) {
  /** A test for each case in a file under the test resources of dev.linfit. */
  public static Stream<DynamicTest> tests(String file, Consumer<Frozen> check) throws IOException {
    return Arrays.stream(
            Files.readString(Path.of("src/test/resources/dev/linfit", file)).split("(?m)^case\t"))
        .skip(1)
        .map(block -> block.lines().map(line -> List.of(line.split("\t"))).toList())
        .map(lines -> new Frozen(lines.get(0), lines.subList(1, lines.size())))
        .map(one -> DynamicTest.dynamicTest(String.join(" ", one.head()), () -> check.accept(one)));
  }

  /** The first cell of each line. */
  public List<String> names() {
    return lines.stream().map(line -> line.get(0)).toList();
  }

  /** The cells of a line from some place on. */
  public double[] figures(int line, int from) {
    return lines.get(line).stream().skip(from).mapToDouble(Double::parseDouble).toArray();
  }

  /** The weights that a cell of the head names; a dash is none. */
  public Options weights(int cell) {
    return head.get(cell).equals("-")
        ? Options.defaults()
        : Options.defaults().withWeights(head.get(cell));
  }
}
