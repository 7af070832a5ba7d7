package dev.linfit.io;

/** Hears how far the reading of a file has come, on the thread that runs the pass. */
@FunctionalInterface
public interface Progress {
  /** Hears nothing. */
  Progress NONE =
      new Progress() {
        @Override
        public void update(int pass, long done, long total) {}
      };

  /**
   * Reports a step. The last step of a pass has {@code done == total}.
   *
   * @param pass the number of the pass, counted from 1
   * @param done the work done in this pass, in the unit of {@code total}
   * @param total the work of the whole pass, such as the bytes of the file
   */
  void update(int pass, long done, long total);
}
