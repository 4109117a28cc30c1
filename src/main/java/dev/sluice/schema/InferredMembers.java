package dev.sluice.schema;

import dev.sluice.column.StructVector;
import dev.sluice.column.Vector;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of a field whose type is inferred. New ones are made on first sight. */
final class InferredMembers extends Members {
  private final Map<Key, Field> fields = new HashMap<>();

  /** A reader that names some members has no use for new ones. */
  private boolean pruned;

  InferredMembers(Slot slot, Finding finding, Findings findings, @Nullable Node expected) {
    super(slot, finding, findings);
    if (expected != null && slot.item() instanceof StructVector struct) {
      bind(expected);
      pruned = struct.childCount() < expected.members().size() + (expected.hasText() ? 1 : 0);
    }
  }

  @Override
  Field get(Key key) {
    Field field = fields.get(key);
    if (field == null && !pruned && !finding.isTooDeep()) {
      field = create(key, null, null);
      fields.put(key, field);
    }
    return field == null ? unread() : field;
  }

  private void bind(Node expected) {
    ColumnNames names = ColumnNames.of(expected);
    for (int i = 0; i < expected.members().size(); i++) {
      Node member = expected.members().get(i);
      Vector column = wanted(names.member(i));
      if (column != null) {
        fields.put(member.key(), create(member.key(), member, column));
      }
    }
    if (expected.hasText()) {
      bindText(names.text());
    }
  }

  private Field create(Key key, @Nullable Node expected, @Nullable Vector column) {
    Finding member = finding.addMember(key, expected == null ? null : expected.traits());
    return new InferredMembers(slot.addMember(column), member, findings, expected).field();
  }
}
