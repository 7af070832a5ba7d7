package dev.linfit.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linfit.data.InputException;
import dev.linfit.data.Read;
import dev.linfit.data.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A damaged table ends in a result or an {@link InputException}, and in nothing else. */
@Timeout(120)
class TableMutationTest {
  private static final int TRIALS = Integer.getInteger("linfit.trials", 3000);
  private static final List<String> TABLES =
      List.of(
          "y,x,g\n1.5,2,a\n2.5,\"1,234.5\",\"b\nc\"\n3,NA,a\n4,7,b\nTotal,11,\n",
          "Title\n\ny;d;p\n1,5;31.01.2024;5%\n2,5;01.02.2024 10:30;7%\n\nSource: none\n",
          "y  t\n\"1\" 5 TRUE\n\"2\" $7 FALSE\n",
          "y\n1\n\n3\n");
  private static final List<String> PIECES =
      List.of(
          ",|;|\t| |\"|\"\"|\n|\r|\n\n|.|-|(|)|e9|0|NA|#|'|%|/|:|Total|Jan|sep=|é|\0|😀|<|>"
              .split("\\|"));

  private static String mutate(String original, Random random) {
    StringBuilder text = new StringBuilder(original);
    for (int edits = 1 + random.nextInt(5); edits > 0; edits--) {
      int from = random.nextInt(text.length() + 1);
      int to = Math.min(text.length(), from + random.nextInt(random.nextInt(8) == 0 ? 60 : 4));
      switch (random.nextInt(3)) {
        case 0 -> text.delete(from, to);
        case 1 -> text.insert(random.nextInt(text.length() + 1), text.substring(from, to));
        default -> text.replace(from, to, PIECES.get(random.nextInt(PIECES.size())));
      }
    }
    return text.toString();
  }

  /** Whether the table was read. If so, its head must be the start of what a pass gives. */
  private static boolean survives(byte[] bytes, String shown) {
    try (Source source = Texts.open(bytes, ReadOptions.defaults())) {
      Table table = Loader.load(source);
      assertThat(source.head(List.of(new Read(0, Read.Form.LABELS))).size())
          .isEqualTo(table.rowCount());
      assertThat(Texts.show(table)).isEqualTo(Texts.show(source));
      return true;
    } catch (InputException e) {
      assertThat(e.getMessage()).contains("t.csv");
      return false;
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError("on <" + shown + ">", e);
    }
  }

  @Test
  void text() {
    Random random = new Random(1);
    int read = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      String text = mutate(TABLES.get(trial % TABLES.size()), random);
      read += survives(text.getBytes(StandardCharsets.UTF_8), text) ? 1 : 0;
    }
    assertThat(read).isBetween(TRIALS / 10, TRIALS * 9 / 10);
  }

  @Test
  void workbooks() throws IOException {
    Random random = new Random(2);
    List<String> parts =
        List.of("sheet2.xml", "workbook.xml", "styles.xml", "sharedStrings.xml", "none");
    for (int trial = 0; trial < TRIALS / 20; trial++) {
      byte[] bytes =
          WorkbookTest.edited(parts.get(trial % parts.size()), xml -> mutate(xml, random));
      if (trial % parts.size() == parts.size() - 1) {
        bytes[random.nextInt(bytes.length)] ^= (byte) 0x55;
      }
      survives(bytes, "workbook " + trial);
    }
  }
}
