package dev.linfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportInBrowserTest {
  private static final int DESKTOP = 1280;
  private static final int TABLET = 1000;
  private static final int PHONE = 390;

  @TempDir Path folder;

  private static List<String> strings(JsonNode array) {
    List<String> strings = new ArrayList<>();
    array.forEach(item -> strings.add(item.asText()));
    return strings;
  }

  @Test
  void opensOfflineFitsTheScreenAndShowsNamesAsText() throws IOException {
    Optional<Path> program = Browser.find();
    if (program.isEmpty()) {
      String why =
          "Skipped the browser test: there is no chromium on the PATH, and no -Dlinfit.chromium=PROGRAM.";
      System.err.println(why);
      abort(why);
    }
    List<Path> reports =
        List.of(
            Reports.write(folder, "boston", Run.example("boston"), "medv ~ ."),
            Reports.write(folder, "wide", Reports.wide(folder), "y ~ ."),
            Reports.write(
                folder,
                "awkward",
                Reports.awkward(folder),
                Reports.AWKWARD_FORMULA,
                "--na=gone",
                "--skip=1"));
    try (Browser browser = new Browser(program.orElseThrow(), folder.resolve("profile"))) {
      for (Path report : reports) {
        for (int width : List.of(DESKTOP, PHONE)) {
          browser.open(report, width);
          assertSound(browser, report);
        }
      }
      assertThat(browser.evaluate("document.body.textContent").asText())
          .contains(Reports.NAMES)
          .contains(Reports.LEVELS);
      browser.open(reports.get(0), TABLET);
      assertThat(
              browser
                  .evaluate(
                      "[...document.querySelectorAll('.scroll')].filter(s => s.scrollWidth > s.clientWidth).length")
                  .asInt())
          .as("tables that are cut off")
          .isZero();
    }
  }

  private static void assertSound(Browser browser, Path report) throws IOException {
    assertThat(
            strings(
                browser.evaluate(
                    "[...document.querySelectorAll('section')].filter(s => s.offsetHeight > 50).map(s => s.id)")))
        .isEqualTo(Reports.SECTIONS);
    assertThat(
            strings(
                browser.evaluate("[...document.links].map(a => a.getAttribute('href').slice(1))")))
        .isEqualTo(Reports.SECTIONS);
    assertThat(browser.evaluate("document.querySelectorAll('script, img, i').length").asInt())
        .as("elements made of names")
        .isZero();
    assertThat(
            browser
                .evaluate(
                    "document.documentElement.scrollWidth - document.documentElement.clientWidth")
                .asInt())
        .as("sideways scrolling of " + report.getFileName())
        .isZero();
    List<String> scales =
        strings(
            browser.evaluate(
                "[...document.querySelectorAll('svg')].map(s => s.getBoundingClientRect().width / s.viewBox.baseVal.width)"));
    assertThat(scales)
        .as("the scales of the plots")
        .hasSizeGreaterThan(8)
        .allMatch(scale -> Double.parseDouble(scale) > 0.65);
    assertThat(browser.console()).isEmpty();
    assertThat(browser.requests()).containsExactly(report.toUri().toString());
  }
}
