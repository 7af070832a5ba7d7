package dev.linfit.design;

/** What to do with a row that has a gap in a column that the model uses. */
public enum Missing {
  /** Drop the row. */
  DROP,
  /** Refuse the data. */
  FAIL,
  /** Fill a numeric predictor with its mean; drop rows with other gaps. */
  MEAN,
  /** Fill a numeric predictor with its median; drop rows with other gaps. */
  MEDIAN;

  public boolean fills() {
    return this == MEAN || this == MEDIAN;
  }
}
