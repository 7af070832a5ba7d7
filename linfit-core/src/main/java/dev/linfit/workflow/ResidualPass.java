package dev.linfit.workflow;

import dev.linfit.design.Tile;
import dev.linfit.diagnostics.Influence;
import dev.linfit.inference.ProjectedPass;
import dev.linfit.model.Projector;

/** The one pass behind the four diagnostic plots. */
final class ResidualPass extends ProjectedPass<ResidualPass> {
  private static final long serialVersionUID = 1L;

  final Thinning residuals = new Thinning();
  final Thinning spreads = new Thinning();
  final Thinning leverages = new Thinning();
  final OrderStatistics standardized = new OrderStatistics();
  final Extremes byResidual = new Extremes();
  final Extremes byStandardized = new Extremes();
  final Extremes byInfluence = new Extremes();

  ResidualPass(Fitted fitted) {
    super(fitted);
  }

  @Override
  protected void add(Tile tile, Projector projected) {
    double[] unitLeverages = projected.unitLeverages();
    for (int r = 0; r < tile.size(); r++) {
      Influence row = Influence.of(tile, projected, r, unitLeverages[r], fitted.statistics());
      double weighted = row.residual() * Math.sqrt(tile.weight(r));
      double standard = row.stdResidual();
      residuals.add(row.fitted(), weighted);
      spreads.add(row.fitted(), Math.sqrt(Math.abs(standard)));
      leverages.add(row.leverage(), standard);
      standardized.add(standard);
      byResidual.add(Math.abs(weighted), row.row(), row.fitted(), weighted);
      byStandardized.add(Math.abs(standard), row.row(), row.fitted(), standard);
      byInfluence.add(row.cooksD(), row.row(), row.leverage(), standard);
    }
  }

  @Override
  public void merge(ResidualPass later) {
    residuals.merge(later.residuals);
    spreads.merge(later.spreads);
    leverages.merge(later.leverages);
    standardized.merge(later.standardized);
    byResidual.merge(later.byResidual);
    byStandardized.merge(later.byStandardized);
    byInfluence.merge(later.byInfluence);
  }
}
