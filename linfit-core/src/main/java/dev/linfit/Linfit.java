package dev.linfit;

import dev.linfit.data.Data;
import dev.linfit.design.Options;
import dev.linfit.design.Plan;
import dev.linfit.model.Fit;
import dev.linfit.model.LinearModel;
import dev.linfit.selection.Selection;
import dev.linfit.selection.SelectionOptions;

/**
 * One entry point for each analysis. Each throws {@link dev.linfit.data.InputException} for a fault
 * in the data, the formula or the options, and gives an immutable result whose {@code toString} is
 * what the command line prints.
 */
public final class Linfit {
  private Linfit() {}

  /** Fits a formula, such as {@code "medv ~ ."}, by least squares. */
  public static LinearModel fit(String formula, Data data) {
    return fit(formula, data, Options.defaults());
  }

  /** Fits with weights or cleaning. */
  public static LinearModel fit(String formula, Data data, Options options) {
    return Fit.all(Plan.of(formula, data, options).learn(), true).get(0).model();
  }

  /** Chooses among the terms of a formula, and fits those chosen. */
  public static Selection select(String formula, Data data, SelectionOptions search) {
    return select(formula, data, search, Options.defaults());
  }

  /** Selects with weights or cleaning. */
  public static Selection select(
      String formula, Data data, SelectionOptions search, Options options) {
    return Selection.of(Plan.of(formula, data, options), search);
  }
}
