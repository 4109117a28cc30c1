package dev.sluice.parse.xml;

import dev.sluice.input.Entry;
import dev.sluice.support.Shipped;
import dev.sluice.support.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The entities that a document may use. No DTD is read until one of them is. */
final class Entities {
  private static final int MAX_NESTING = 64;
  private static final int MAX_DTD_BYTES = 16 << 20;

  /**
   * An internal entity, all of whose own references are sound.
   *
   * @param text the replacement text, {@link Scan#padded}
   * @param expandedBytes the work of expanding it in full, known without doing so
   * @param hasMarkup whether it or an entity within it holds a tag
   */
  record Entity(byte[] text, int length, long expandedBytes, boolean hasMarkup) {}

  private final Context context;
  private final Entry entry;
  private final @Nullable String dtdPath;
  private final Map<String, Entity> resolved = new HashMap<>();
  private String doctype = "";
  private @Nullable Dtd internal;
  private @Nullable Dtd external;
  private @Nullable String externalName;

  Entities(Context context, Entry entry, @Nullable String dtdPath) {
    this.context = context;
    this.entry = entry;
    this.dtdPath = dtdPath;
  }

  /** The entity for the reference between two indexes. */
  Entity get(byte[] bytes, int at, int end) throws IOException {
    if (!doctype.equals(context.doctype)) {
      resolved.clear();
      internal = null;
    }
    doctype = context.doctype;
    return resolve(Reference.name(bytes, at, end), 0);
  }

  private Entity resolve(String name, int nesting) throws IOException {
    Entity entity = resolved.get(name);
    if (entity == null) {
      if (nesting > MAX_NESTING) {
        throw refusal(name, "refers to itself, or is nested more than " + MAX_NESTING + " deep");
      }
      entity = measure(name, replacement(name), nesting);
      resolved.put(name, entity);
    }
    return entity;
  }

  private Entity measure(String name, byte[] replacement, int nesting) throws IOException {
    byte[] text = Scan.padded(replacement);
    int length = replacement.length;
    long expandedBytes = length + 1;
    boolean hasMarkup = Scan.indexOf(text, "<", 0, length) < length;
    for (int at = Scan.indexOf(text, "&", 0, length); at < length; ) {
      int end;
      int character;
      try {
        end = Reference.end(text, at);
        character = Reference.character(text, at, end);
      } catch (Malformed e) {
        throw refusal(name, "is ill-formed: " + e.reason());
      }
      if (character == Reference.DECLARED) {
        Entity inner = resolve(Reference.name(text, at, end), nesting + 1);
        expandedBytes = Math.min(Integer.MAX_VALUE, expandedBytes + inner.expandedBytes());
        hasMarkup |= inner.hasMarkup();
      }
      at = Scan.indexOf(text, "&", end, length);
    }
    return new Entity(text, length, expandedBytes, hasMarkup);
  }

  private byte[] replacement(String name) throws IOException {
    if (internal == null && !doctype.isEmpty()) {
      internal = Dtd.internal(doctype);
    }
    Dtd dtd = internal;
    if (dtd == null || (!dtd.declares(name) && dtd.problem() == null)) {
      dtd = external(dtd == null ? null : dtd.systemId());
    }
    if (dtd == null) {
      throw refusal(name, "is not declared; put its DTD beside the input, or name it with --dtd");
    } else if (dtd.problem() != null) {
      throw refusal(name, "is unknown, because the DTD is ill-formed: " + dtd.problem());
    } else if (!dtd.declares(name)) {
      throw refusal(name, "is not declared in the DTD");
    }
    byte[] replacement = dtd.replacement(name);
    if (replacement == null) {
      throw refusal(name, "is external, and external entities are never read");
    }
    return replacement;
  }

  /** Of a path or address only the last name counts, and only as a file beside the input. */
  private @Nullable Dtd external(@Nullable String systemId) throws IOException {
    String name =
        dtdPath != null || systemId == null ? dtdPath : systemId.replaceAll(".*[/\\\\]", "");
    if (name != null && !name.equals(externalName)) {
      Optional<InputStream> file =
          dtdPath != null ? Optional.of(entry.open(Shipped.locate(name))) : entry.sibling(name);
      external = file.isPresent() ? read(file.get()) : null;
      externalName = name;
    }
    return name == null ? null : external;
  }

  private static Dtd read(InputStream file) throws IOException {
    try (file) {
      return Dtd.external(file.readNBytes(MAX_DTD_BYTES));
    }
  }

  private static Malformed refusal(String name, String complaint) {
    return Malformed.whateverFollows("the entity " + Text.quote(name) + " " + complaint);
  }
}
