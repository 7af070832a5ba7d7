package dev.linfit.report.page;

import dev.linfit.report.Plot;
import dev.linfit.report.scene.Figure;
import dev.linfit.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A piece of a section. */
public sealed interface Block {
  /** How a paragraph is set. */
  enum Tone {
    PLAIN,
    NOTE,
    /** Why something is absent. */
    SKIPPED;

    public String className() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  record Paragraph(Tone tone, String text) implements Block {
    public Paragraph {
      text = Names.printable(text);
    }
  }

  record Subheading(String text) implements Block {}

  /** A text under a few words that name it. */
  record Labelled(String label, String text) {
    public Labelled {
      text = Names.printable(text);
    }
  }

  record Bullets(List<Labelled> items) implements Block {}

  /** A few headline numbers. */
  record Figures(List<Labelled> figures) implements Block {}

  record Picture(Plot plot) implements Block {
    /** A plot shrinks to this share of its size on a phone, and beyond that it scrolls. */
    private static final double LEGIBLE = 0.7;

    /** The width in pixels below which a wide plot must not shrink; 0 for any other. */
    public int leastWidth() {
      String before = " width=\"";
      int from = plot.svg().indexOf(before) + before.length();
      double width = Double.parseDouble(plot.svg().substring(from, plot.svg().indexOf('"', from)));
      return width > Figure.WIDTH ? (int) (LEGIBLE * width) : 0;
    }
  }

  /**
   * A table.
   *
   * @param layout a letter for each column: w for words, and n for numbers
   */
  record Table(String layout, List<String> header, List<List<String>> rows) implements Block {
    /** A table with no rows yet. */
    public static Table of(String layout, String... header) {
      return new Table(layout, List.of(header), new ArrayList<>());
    }

    public void add(String... cells) {
      List<String> row = new ArrayList<>();
      for (String cell : cells) {
        row.add(Names.printable(cell));
      }
      rows.add(row);
    }

    public String className(int column) {
      return layout.charAt(column) == 'n' ? "number" : "words";
    }
  }

  /** Something long, which opens on a click. */
  record Folded(String summary, Block content) implements Block {}

  /** Two columns side by side, or on a phone one after the other. */
  record Columns(List<List<Block>> columns) implements Block {}
}
