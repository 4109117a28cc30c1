package dev.sluice.schema;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * One field of an inferred shape.
 *
 * @param column the name that a table already has for it
 * @param members in the order of first sight
 */
record Node(Key key, @Nullable String column, Traits traits, List<Node> members)
    implements Serializable {

  Node merge(Node other) {
    Traits merged = traits.merge(other.traits);
    Map<Key, Node> all = membersByKey();
    for (Node member : other.members) {
      all.merge(member.key, member, Node::merge);
    }
    List<Node> kept = new ArrayList<>(all.values());
    if (merged.mixed()) {
      kept.removeIf(member -> member.key.origin() != Key.Origin.ATTRIBUTE);
    }
    return new Node(key, column != null ? column : other.column, merged, List.copyOf(kept));
  }

  Map<Key, Node> membersByKey() {
    Map<Key, Node> byKey = new LinkedHashMap<>();
    for (Node member : members) {
      byKey.put(member.key, member);
    }
    return byKey;
  }

  boolean hasText() {
    return traits.fits() != Fits.ALL;
  }

  DataType type() {
    DataType type = members.isEmpty() ? Fits.type(traits.fits()) : struct();
    for (int i = 0; i < traits.depth(); i++) {
      type = DataTypes.createArrayType(type);
    }
    return type;
  }

  StructType struct() {
    ColumnNames names = ColumnNames.of(this);
    List<StructField> fields = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      fields.add(DataTypes.createStructField(names.member(i), members.get(i).type(), true));
    }
    if (hasText()) {
      fields.add(DataTypes.createStructField(names.text(), Fits.type(traits.fits()), true));
    }
    return new StructType(fields.toArray(new StructField[0]));
  }

  /** Fixes the names, and fixes as text whatever is text only for want of evidence. */
  Node settled(@Nullable String name) {
    ColumnNames names = ColumnNames.of(this);
    List<Node> settled = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      settled.add(members.get(i).settled(names.member(i)));
    }
    boolean isColumn = hasText() || (members.isEmpty() && name != null);
    int fits = isColumn && Fits.best(traits.fits()) == Fits.TEXT ? Fits.TEXT : traits.fits();
    return new Node(
        key, name, new Traits(fits, traits.depth(), traits.mixed()), List.copyOf(settled));
  }

  /** Whether both read any text alike, given that their types are equal. */
  boolean readsLike(Node other) {
    boolean alike =
        traits.mixed() == other.traits.mixed()
            && Fits.best(traits.fits()) == Fits.best(other.traits.fits());
    for (int i = 0; alike && i < members.size(); i++) {
      alike = members.get(i).readsLike(other.members.get(i));
    }
    return alike;
  }
}
