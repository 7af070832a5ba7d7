package dev.linfit.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linfit.data.InputException;
import dev.linfit.data.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest {
  private static final Path FOLDER = Path.of("src/test/resources/workbooks");
  private static final Path SALES = FOLDER.resolve("sales.xlsx");
  private static final ReadOptions FORMULAS = ReadOptions.defaults().withSheet("formulas");

  /** The workbook with the XML of one of its parts changed. */
  static byte[] edited(String part, UnaryOperator<String> edit) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipFile zip = new ZipFile(SALES.toFile());
        ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String xml = new String(zip.getInputStream(entry).readAllBytes(), UTF_8);
        out.putNextEntry(new ZipEntry(entry.getName()));
        out.write((entry.getName().endsWith(part) ? edit.apply(xml) : xml).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sales.xlsx", "sales-1904.xlsx"})
  void findsTheTableAndReadsEachKindOfCell(String file) {
    Table table = Tables.read(FOLDER.resolve(file));
    assertThat(Texts.show(table))
        .isEqualTo(
            "price,town,day,moment,sold|1.234,Bath,2024-01-31,2024-01-31T12:30:15Z,TRUE"
                + "|950,\"two|lines\",1999-12-31,2024-02-01T00:00:00Z,FALSE"
                + "|,,,2024-02-02T06:00:00Z,TRUE|7.5,,2024-02-29,2024-02-03T18:00:00Z,FALSE");
    assertThat(Texts.noteCodes(table))
        .containsExactly("sheet_chosen", "title_rows_skipped", "cells_beside_table");
  }

  @Test
  void takesOptions() {
    ReadOptions options = ReadOptions.defaults().withSheet("2").withSkip(1).withDecimal('.');
    assertThat(Tables.read(SALES, options).numbers("price")).startsWith(1.234, 950);
    assertThatThrownBy(() -> Tables.open(SALES, options.withSheet("Costs")))
        .hasMessageContainingAll("'Costs'", "'Sales'", "--sheet");
  }

  @Test
  void refusesWordsAndFormulasWithoutValues() {
    Table table = Tables.read(SALES, FORMULAS);
    assertThat(table.numbers("x")).containsExactly(1, 2, 3);
    assertThatThrownBy(() -> table.numbers("twice")).hasMessageContaining("'=A2*2' has no stored");
    assertThatThrownBy(() -> table.numbers("word"))
        .hasMessageContaining("(sheet 'Formulas'), sheet row 3 (data row 2), column 'word'");
  }

  @Test
  void readsStoredValuesOfFormulas() throws IOException {
    byte[] calculated =
        edited(
            "sheet3.xml",
            xml -> xml.replaceAll("A([34])\\*2</f>(<v ?/>|<v></v>)", "A$1*2</f><v>$1.5</v>"));
    try (Source source = Texts.open(calculated, FORMULAS)) {
      assertThat(Loader.load(source).numbers("twice")).containsExactly(Double.NaN, 3.5, 4.5);
    }
  }

  @Test
  void refusesWhatExpandsBeyondTheLimits() throws IOException {
    byte[] bomb = edited("sheet1.xml", xml -> "<a/>".repeat(17 << 20));
    assertThatThrownBy(() -> Texts.open(bomb, FORMULAS))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("limit of 200 times");
    byte[] cell = edited("sheet1.xml", xml -> "a".repeat(9 << 20));
    assertThatThrownBy(() -> Texts.open(cell, FORMULAS)).hasMessageContaining("1,000,000");
  }
}
