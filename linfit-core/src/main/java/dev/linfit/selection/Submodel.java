package dev.linfit.selection;

import dev.linfit.model.LeastSquares;
import dev.linfit.model.Moments;
import dev.linfit.model.Solution;
import dev.linfit.model.Statistics;
import dev.linfit.model.Sweep;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Some terms of the largest model, fitted. Its neighbours are scored by sweeps or, where those
 * cannot be trusted, by a fit each. Immutable.
 *
 * @param terms their positions; not to be changed
 */
record Submodel(Moments moments, BitSet terms, @Nullable Sweep sweep, Score score) {
  /** The model with no terms. */
  static Submodel empty(Moments moments, Hierarchy hierarchy) {
    BitSet[] companions = hierarchy.companions(moments.design());
    Sweep sweep = Sweep.of(moments, column -> companions[column]);
    return of(moments, new BitSet(), sweep.reliable() ? sweep : null);
  }

  private static Submodel of(Moments moments, BitSet terms, @Nullable Sweep sweep) {
    Score score = sweep == null ? score(solve(moments, terms)) : score(sweep.outcome());
    return new Submodel(moments, terms, sweep, score);
  }

  /** The model with those of these terms added that are out, and those removed that are in. */
  Submodel toggled(BitSet moved) {
    return of(moments, after(moved), sweep == null ? null : sweep.toggled(columns(moved)));
  }

  /** The score that adding or removing a term would give. */
  Score trial(int term) {
    BitSet moved = Hierarchy.only(term);
    return sweep == null ? score(solve(moments, after(moved))) : score(sweep.trial(columns(moved)));
  }

  BitSet after(BitSet moved) {
    BitSet after = (BitSet) terms.clone();
    after.xor(moved);
    return after;
  }

  BitSet columns(BitSet someTerms) {
    return Hierarchy.columns(moments.design(), someTerms);
  }

  static Solution solve(Moments moments, BitSet terms) {
    BitSet columns = Hierarchy.columns(moments.design(), terms);
    if (moments.design().intercept()) {
      columns.set(0);
    }
    return LeastSquares.solve(moments, columns.stream().toArray());
  }

  static Score score(Solution solution) {
    // From the standard error, which is within the range of a double where its square may not be.
    Statistics statistics = solution.statistics();
    double error = statistics.rse() * solution.moments().design().responseScale();
    double df = statistics.dfResidual();
    return new Score(df > 0 ? error * error * df : 0, solution.rank());
  }

  private static Score score(Sweep.Outcome outcome) {
    return new Score(outcome.rss(), outcome.rank());
  }
}
