package dev.sluice.encode;

import dev.sluice.column.Order;
import dev.sluice.column.Vector;

/** Keeps the rows of a leaf that hold the least and the greatest of the values shown to it. */
final class Extremes {
  private final Vector leaf;
  private final Order order;
  private int least = -1;
  private int greatest = -1;
  private long lowPrefix = Long.MAX_VALUE;
  private long highPrefix = Long.MIN_VALUE;

  Extremes(Vector leaf) {
    this.leaf = leaf;
    this.order = Order.of(leaf);
  }

  void addRange(int from, int to) {
    for (int row = from; row < to; row++) {
      add(row);
    }
  }

  void add(int row) {
    long prefix = order.prefix(leaf, row);
    if ((prefix <= lowPrefix || prefix >= highPrefix) && !leaf.isNull(row)) {
      addCandidate(row, prefix);
    }
  }

  boolean isEmpty() {
    return least < 0;
  }

  int least() {
    return least;
  }

  int greatest() {
    return greatest;
  }

  private void addCandidate(int row, long prefix) {
    if (least < 0
        || prefix < lowPrefix
        || (prefix == lowPrefix && order.compare(leaf, row, leaf, least) < 0)) {
      least = row;
      lowPrefix = prefix;
    }
    if (greatest < 0
        || prefix > highPrefix
        || (prefix == highPrefix && order.compare(leaf, row, leaf, greatest) > 0)) {
      greatest = row;
      highPrefix = prefix;
    }
  }
}
