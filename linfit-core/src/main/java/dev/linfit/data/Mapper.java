package dev.linfit.data;

import java.io.Serializable;

/** Turns some rows into a result of their own. It is called from several threads at once. */
public interface Mapper<I, R> extends Serializable {
  R apply(I rows);
}
