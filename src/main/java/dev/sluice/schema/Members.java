package dev.sluice.schema;

import dev.sluice.column.ListVector;
import dev.sluice.column.StructVector;
import dev.sluice.column.Vector;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields within one field, tied to the vectors of the batch that they fill. */
abstract sealed class Members permits InferredMembers, DeclaredMembers, MapMembers {
  final Slot slot;
  final Finding finding;
  final Findings findings;

  private final Map<String, Vector> wanted = new HashMap<>();
  private @Nullable Vector textColumn;
  private @Nullable Field unread;

  Members(Slot slot, Finding finding, Findings findings) {
    this.slot = slot;
    this.finding = finding;
    this.findings = findings;
    if (slot.item() instanceof StructVector struct) {
      for (int i = 0; i < struct.childCount(); i++) {
        wanted.put(struct.schema().fields()[i].name(), struct.child(i));
      }
    } else if (!(slot.item() instanceof ListVector)) {
      textColumn = slot.item();
    }
  }

  abstract Field get(Key key);

  /** Rejects the record if the open occurrence lacks a field that it must have. */
  void checkRequired() {}

  /** Whether the field has no place for text, and can get none. */
  boolean refusesText() {
    return false;
  }

  final @Nullable Vector wanted(String name) {
    return wanted.get(name);
  }

  final @Nullable Vector textColumn() {
    return textColumn;
  }

  final void bindText(String name) {
    textColumn = wanted(name);
    slot.addMember(textColumn);
  }

  final Field field() {
    return new Field(this, true, null);
  }

  /** Stands for every member that is not read. */
  final Field unread() {
    if (unread == null) {
      Finding none = new Finding(findings, finding, Key.ROOT, Traits.BLANK);
      unread =
          new Field(new InferredMembers(slot.addMember(null), none, findings, null), false, null);
    }
    return unread;
  }
}
