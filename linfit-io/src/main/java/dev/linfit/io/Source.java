package dev.linfit.io;

import dev.linfit.data.Data;

/** Rows that stay in their file, which passes read as they need them. */
public interface Source extends Data, AutoCloseable {
  /** Releases the rows kept in memory and deletes temporary files. */
  @Override
  void close();
}
