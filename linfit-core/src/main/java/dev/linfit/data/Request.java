package dev.linfit.data;

import java.io.Serializable;
import java.util.List;

/**
 * What a pass needs of a source.
 *
 * @param reads the columns, in the order in which each {@link Batch} will hold them; one column may
 *     be asked for in several forms
 * @param numbered whether the result depends on {@link Batch#firstRow}. If not, row numbers serve
 *     error messages alone, and a source that pays to count rows may do so only after an error
 * @param last whether no further pass is planned, so that keeping the rows would gain nothing
 */
public record Request(List<Read> reads, boolean numbered, boolean last) implements Serializable {
  public Request {
    reads = List.copyOf(reads);
  }

  public static Request of(List<Read> reads) {
    return new Request(reads, true, false);
  }
}
