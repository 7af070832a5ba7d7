package dev.linfit.design;

import dev.linfit.formula.Expression;
import dev.linfit.formula.Expression.Binary;
import dev.linfit.formula.Expression.Call;
import dev.linfit.formula.Expression.Numeral;
import java.util.ArrayList;
import java.util.List;

/**
 * One column of a numeric variable, taken apart into a constant and powers of simpler expressions.
 * Seeing the powers and products lets them be computed exactly, and from shifted values.
 */
record Product(double multiplier, List<Power> powers) {
  /** A power of one column, counted from 1, of an expression. */
  record Power(Expression expression, int column, boolean standardized, int exponent) {
    String key() {
      return expression + (standardized ? "[z" : "[") + column;
    }
  }

  /** The column taken whole. */
  static Product whole(Expression variable, int column, boolean standardized) {
    return new Product(1, List.of(new Power(Calls.unwrapped(variable), column, standardized, 1)));
  }

  static Product of(Expression variable, int column) {
    Product parts = split(variable, column);
    int degree = 0;
    for (Power power : parts.powers) {
      degree += power.exponent();
    }
    boolean usable =
        parts.multiplier != 0
            && Double.isFinite(parts.multiplier)
            && degree <= Recurrence.MAX_DEGREE;
    return usable ? parts : whole(variable, column, false);
  }

  private static Product split(Expression expression, int column) {
    Expression node = Calls.unwrapped(expression);
    if (node instanceof Numeral number) {
      return new Product(number.value(), List.of());
    }
    if (node instanceof Expression.Unary unary && unary.operator().equals("-")) {
      return split(unary.operand(), column).times(new Product(-1, List.of()));
    }
    if (node instanceof Binary binary) {
      Expression right = Calls.unwrapped(binary.right());
      if (binary.operator().equals("*")) {
        return split(binary.left(), column).times(split(right, column));
      } else if (binary.operator().equals("/") && right instanceof Numeral divisor) {
        return split(binary.left(), column).times(new Product(1 / divisor.value(), List.of()));
      } else if (binary.operator().equals("^") && Calls.wholePower(right) > 0) {
        return of(binary.left(), column).raised(Calls.wholePower(right));
      }
    }
    if (Calls.is(node, "poly")) {
      Calls call = new Calls((Call) node);
      if (call.flag("raw", false)) {
        return of(call.single(), 1).raised(Math.min(column, call.degree()));
      }
    }
    return whole(node, Calls.width(node) > 1 ? column : 1, false);
  }

  Product times(Product other) {
    List<Power> all = new ArrayList<>(powers);
    all.addAll(other.powers);
    return new Product(multiplier * other.multiplier, all);
  }

  private Product raised(int exponent) {
    List<Power> raised = new ArrayList<>();
    for (Power power : powers) {
      raised.add(
          new Power(
              power.expression(),
              power.column(),
              power.standardized(),
              power.exponent() * exponent));
    }
    return new Product(StrictMath.pow(multiplier, exponent), raised);
  }
}
