package dev.linfit.io;

import dev.linfit.data.Column;
import dev.linfit.data.Read;
import dev.linfit.data.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parsed columns, chunk by chunk, within a third of the heap. Thread-safe. */
final class ColumnCache {
  /** What a label costs beside its characters. */
  private static final int LABEL_BYTES = 56;

  private final long budget = Runtime.getRuntime().maxMemory() / 3;

  // By column and form. A record's own hashCode would cost a short process its first 20 ms.
  private final Map<String, List<Column>> kept = new HashMap<>();
  private long used;

  private static String key(Read read) {
    return read.form().name() + read.column();
  }

  synchronized View view(Request request, long estimatedRows) {
    return new View(request, estimatedRows);
  }

  synchronized void clear() {
    kept.clear();
    used = 0;
  }

  private static long bytes(Column column) {
    if (!(column instanceof Column.Text text)) {
      return (long) Double.BYTES * column.length();
    }
    long bytes = (long) Integer.BYTES * column.length();
    for (String label : text.labels()) {
      bytes += LABEL_BYTES + 2L * label.length();
    }
    return bytes;
  }

  /** The cache as one pass sees it, and what that pass adds. */
  final class View {
    private final List<Read> reads;
    private final Map<String, List<Column>> held = new HashMap<>(kept);
    private final Map<String, Integer> unreadPositions = new HashMap<>();
    private final List<Read> unread = new ArrayList<>();
    private final List<List<Column>> fresh = new ArrayList<>();
    private final long room = budget - used;
    private long freshBytes;
    private boolean keeping;

    private View(Request request, long estimatedRows) {
      reads = request.reads();
      for (Read read : reads) {
        if (!held.containsKey(key(read))
            && unreadPositions.putIfAbsent(key(read), unread.size()) == null) {
          unread.add(read);
          fresh.add(new ArrayList<>());
        }
      }
      keeping = !request.last() && (double) estimatedRows * unread.size() * Double.BYTES < room;
    }

    /** The distinct reads that have to be parsed. */
    List<Read> unread() {
      return unread;
    }

    boolean isKeeping() {
      return keeping;
    }

    /** The columns of the request for a chunk, given the unread ones. */
    List<Column> of(int chunk, List<Column> parsed) {
      List<Column> columns = new ArrayList<>(reads.size());
      for (Read read : reads) {
        List<Column> chunks = held.get(key(read));
        columns.add(
            chunks != null
                ? chunks.get(chunk)
                : parsed.get(unreadPositions.getOrDefault(key(read), -1)));
      }
      return columns;
    }

    /** Takes the unread columns of the next chunk, and lets all go once they outgrow the room. */
    void keep(List<Column> parsed) {
      for (int i = 0; keeping && i < parsed.size(); i++) {
        fresh.get(i).add(parsed.get(i));
        freshBytes += bytes(parsed.get(i));
        if (freshBytes > room) {
          keeping = false;
          fresh.clear();
        }
      }
    }

    /** Makes what a complete pass has kept available to the next. */
    void commit() {
      synchronized (ColumnCache.this) {
        if (keeping && used + freshBytes <= budget) {
          used += freshBytes;
          for (int i = 0; i < unread.size(); i++) {
            kept.put(key(unread.get(i)), fresh.get(i));
          }
        }
      }
    }
  }
}
