package dev.linfit.selection;

import dev.linfit.data.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Exact best subset by branch and bound, on the tree that drops terms from the largest model. A
 * node's i-th child holds on to its first i free terms and drops the next. Dropping never lowers
 * the RSS, so a subtree is cut where it can beat neither the least RSS of any of its sizes nor the
 * best criterion so far. The two differ where terms have several columns.
 */
final class BestSubset {
  /** The most terms to choose among. */
  static final int MAX_FREE_TERMS = 60;

  /** In multiply-adds; a count and not a time, so that the outcome is the same on every machine. */
  static final double MAX_WORK = 1e10;

  private static final String ALTERNATIVE =
      "use --method both, or lasso, or settle some terms by leaving them out or with --keep";

  private record Found(BitSet terms, Score score) {}

  private final Hierarchy hierarchy;
  private final Judge judge;
  private final double maxWork;
  private final @Nullable Found[] bySize;

  /** By size: no model has a lower rank. */
  private final int[] leastRanks;

  /** By size: a model is of interest only with an RSS below this. */
  private final double[] limits;

  private Found best;
  private double work;

  /** Runs the search. */
  BestSubset(Submodel largest, Hierarchy hierarchy, Judge judge, double maxWork) {
    this.hierarchy = hierarchy;
    this.judge = judge;
    this.maxWork = maxWork;
    int count = hierarchy.count();
    bySize = new Found[count + 1];
    limits = new double[count + 1];
    Arrays.fill(limits, Double.POSITIVE_INFINITY);
    int[] free = largest.after(hierarchy.kept()).stream().toArray();
    int[] widths = new int[free.length];
    Arrays.setAll(widths, i -> largest.columns(Hierarchy.only(free[i])).cardinality());
    Arrays.sort(widths);
    leastRanks = new int[count + 1];
    leastRanks[count] = largest.score().rank();
    for (int dropped = 1; dropped <= free.length; dropped++) {
      leastRanks[count - dropped] =
          Math.max(0, leastRanks[count - dropped + 1] - widths[free.length - dropped]);
    }
    best = new Found(largest.terms(), largest.score());
    visit(GeneralBranch.of(largest, free));
  }

  static void requireFeasible(Hierarchy hierarchy) {
    int free = hierarchy.count() - hierarchy.kept().cardinality();
    if (free > MAX_FREE_TERMS) {
      throw new InputException(
          "an exhaustive search among %s terms is too large (the limit is %s); %s"
              .formatted(free, MAX_FREE_TERMS, ALTERNATIVE));
    }
  }

  BitSet chosen() {
    return best.terms();
  }

  /** The model with the least RSS for each number of terms, from 1 or the number kept. */
  List<Selection.Subset> bestBySize() {
    List<Selection.Subset> subsets = new ArrayList<>();
    for (int size = 1; size < bySize.length; size++) {
      Found found = bySize[size];
      if (found != null) {
        subsets.add(judge.subset(hierarchy.labels(found.terms()), found.score()));
      }
    }
    return List.copyOf(subsets);
  }

  private void visit(Branch node) {
    work += node.work();
    if (work > maxWork) {
      throw new InputException(
          "the exhaustive search was given up as too large: too many models fit almost equally well; "
              + ALTERNATIVE);
    }
    int size = node.terms.cardinality();
    if (node.score.rss() < limits[size]) {
      offer(node, size);
    }
    int count = node.free.length;
    int[] order = order(node);
    // The costs of the terms after the one in hand, rising.
    double[] later = new double[count];
    double share = Double.NaN;
    for (int i = count - 1; i >= 0; i--) {
      double cost = node.costs[order[i]];
      int laterCount = count - 1 - i;
      if (promises(node, size, cost, later, laterCount, 0)) {
        share = Double.isNaN(share) ? node.additiveShare() : share;
        if (promises(node, size, cost, later, laterCount, share)) {
          visit(child(node, order, i));
        }
      }
      int at = laterCount;
      for (; at > 0 && later[at - 1] > cost; at--) {
        later[at] = later[at - 1];
      }
      later[at] = cost;
    }
  }

  /**
   * Whether dropping a term of this cost, and any number of the later ones, might be of interest.
   */
  private boolean promises(
      Branch node, int size, double cost, double[] later, int laterCount, double share) {
    double dearest = cost;
    double sum = cost;
    for (int more = 0; more <= laterCount; more++) {
      if (node.score.rss() + Math.max(dearest, share * sum) < limits[size - 1 - more]) {
        return true;
      }
      dearest = Math.max(dearest, later[more]);
      sum += later[more];
    }
    return false;
  }

  /** By falling priority, so that the largest subtrees have the worst bounds; margins go first. */
  private int[] order(Branch node) {
    int count = node.free.length;
    double[] keys = new double[count];
    int[] order = new int[count];
    for (int i = 0; i < count; i++) {
      BitSet above = hierarchy.above(node.free[i]);
      double key = node.priority(i);
      for (int j = 0; !above.isEmpty() && j < count; j++) {
        key = above.get(node.free[j]) ? Math.max(key, node.priority(j)) : key;
      }
      int at = i;
      while (at > 0
          && (keys[at - 1] < key
              || (keys[at - 1] == key && node.free[order[at - 1]] > node.free[i]))) {
        keys[at] = keys[at - 1];
        order[at] = order[at - 1];
        at--;
      }
      keys[at] = key;
      order[at] = i;
    }
    return order;
  }

  /** A term takes with it those of which it is a margin, so every node is a model. */
  private Branch child(Branch node, int[] order, int i) {
    BitSet above = hierarchy.above(node.free[order[i]]);
    int[] dropped = new int[order.length - i];
    int[] rest = new int[order.length - i];
    int droppedCount = 0;
    int restCount = 0;
    for (int j = i; j < order.length; j++) {
      if (j == i || above.get(node.free[order[j]])) {
        dropped[droppedCount++] = order[j];
      } else {
        rest[restCount++] = order[j];
      }
    }
    return node.child(Arrays.copyOf(dropped, droppedCount), Arrays.copyOf(rest, restCount));
  }

  private void offer(Branch node, int size) {
    Found found = new Found(node.terms, node.score);
    Found rival = bySize[size];
    double rss = node.score.rss();
    if (rival == null
        || rss < rival.score().rss() * (1 - Judge.TIE)
        || (rss <= rival.score().rss() * (1 + Judge.TIE) && precedes(found, rival))) {
      bySize[size] = found;
    }
    int comparison = judge.compare(found.score(), best.score());
    if (comparison < 0 || (comparison == 0 && precedes(found, best))) {
      best = found;
    }
    for (int s = 0; s < limits.length; s++) {
      Found least = bySize[s];
      if (least != null) {
        // Ties are looked at, to settle them by formula order; but not the countless ones at 0.
        double limit =
            Math.max(least.score().rss(), judge.matchingRss(best.score(), leastRanks[s]));
        boolean smallerExact = best.score().rss() == 0 && leastRanks[s] < best.score().rank();
        limits[s] = Math.max(limit * (1 + Judge.TIE), smallerExact ? Double.MIN_VALUE : 0);
      }
    }
  }

  /** Fewer terms first, and then the model with the first term that the other lacks. */
  private static boolean precedes(Found a, Found b) {
    int more = a.terms().cardinality() - b.terms().cardinality();
    BitSet different = (BitSet) a.terms().clone();
    different.xor(b.terms());
    return more != 0 ? more < 0 : !different.isEmpty() && a.terms().get(different.nextSetBit(0));
  }
}
