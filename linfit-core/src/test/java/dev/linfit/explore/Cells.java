package dev.linfit.explore;

import dev.linfit.data.Data;
import dev.linfit.data.Read;
import dev.linfit.data.Request;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** The cells of a source that is computed as it is read. */
final class Cells {
  private Cells() {}

  static double[] numbers(Data data, String column) {
    DoubleStream.Builder all = DoubleStream.builder();
    data.<double[]>map(
        Request.of(List.of(Read.values(data.position(column)))),
        batch ->
            Arrays.copyOfRange(batch.numbers(0), batch.offset(), batch.offset() + batch.size()),
        part -> Arrays.stream(part).forEach(all));
    return all.build().toArray();
  }
}
