package dev.sluice.schema;

import dev.sluice.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What was expected of one field, and what has been seen of it. Where an inferred shape notes a
 * difference, a declared one rejects the record.
 */
final class Finding {
  /** Spark, Parquet and their readers walk a schema by recursion, and fail on much deeper ones. */
  private static final int MAX_NESTING = 100;

  private final Findings findings;
  private final int nesting;
  private final @Nullable Finding parent;
  private final Key key;
  private final List<Finding> members = new ArrayList<>();

  // Null for a field that does not exist so far.
  private final @Nullable Traits expected;
  private @Nullable Traits seen;

  Finding(Findings findings, @Nullable Finding parent, Key key, @Nullable Traits expected) {
    this.findings = findings;
    this.parent = parent;
    this.key = key;
    this.nesting = parent == null ? 0 : parent.nesting + 1;
    this.expected = expected;
    this.seen = expected;
  }

  Finding addMember(Key memberKey, @Nullable Traits memberTraits) {
    Finding member = new Finding(findings, this, memberKey, memberTraits);
    findings.countKnown(member);
    findings.countPresent(member, memberTraits == null ? 0 : 1);
    members.add(member);
    return member;
  }

  int fits() {
    return seen == null ? Fits.ALL : seen.fits();
  }

  boolean isTooDeep() {
    return nesting > MAX_NESTING;
  }

  boolean isExpected() {
    return expected != null;
  }

  boolean isMixed() {
    return seen != null && seen.mixed();
  }

  void noteOccurrence() {
    if (seen != null) {
      return;
    } else if (findings.declared) {
      reject("lies within one that --schema has as a single value; declare a struct");
    } else if (isTooDeep()) {
      reject(
          "lies within "
              + MAX_NESTING
              + " others, the most that a table can nest; declare one of them as a string in --schema");
    } else {
      note(Traits.BLANK);
    }
  }

  void noteFits(int fits) {
    if (fits != fits()) {
      note(new Traits(fits, 0, false));
    }
  }

  void noteDepth(int depth) {
    if (seen != null && depth <= seen.depth()) {
      return;
    } else if (findings.declared) {
      reject("has more values than --schema allows; declare an array");
    } else {
      note(new Traits(Fits.ALL, depth, false));
    }
  }

  void noteMixed() {
    if (!findings.declared && !isMixed()) {
      note(new Traits(Fits.TEXT, 0, true));
    }
  }

  void reject(String reasonAndRemedy) {
    findings.reject("the field " + quotedPath() + " " + reasonAndRemedy);
  }

  void become(@Nullable Traits traits) {
    findings.countPresent(this, (traits == null ? 0 : 1) - (seen == null ? 0 : 1));
    seen = traits;
  }

  /** What differs from the expected, here or below; afterwards it is forgotten. */
  @Nullable Node takeDifference() {
    List<Node> differing = new ArrayList<>();
    for (Finding member : members) {
      Node difference = member.takeDifference();
      if (difference != null) {
        differing.add(difference);
      }
    }
    boolean same = differing.isEmpty() && Objects.equals(seen, expected);
    Node own = new Node(key, null, seen == null ? Traits.BLANK : seen, List.of());
    become(expected);
    // Merging drops the child elements of a field that turned out to be mixed.
    return same ? null : own.merge(new Node(key, null, Traits.BLANK, differing));
  }

  String quotedPath() {
    return Text.quote(parent == null ? ColumnNames.TEXT : path());
  }

  private String path() {
    return parent == null ? "" : Shape.join(parent.path(), key.name());
  }

  private void note(Traits traits) {
    findings.changed(this, seen);
    become(seen == null ? traits : seen.merge(traits));
  }
}
