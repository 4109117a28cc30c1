package dev.sluice.parse.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.sluice.support.Text;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.events.EntityDeclaration;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/**
 * The general entities of one DTD subset, as Woodstox reads them. Woodstox is never left to open
 * anything: whatever the subset names reads as empty.
 */
final class Dtd {
  private final Map<String, EntityDeclaration> entities = new HashMap<>();
  private @Nullable String systemId;
  private @Nullable String problem;

  private Dtd(String doctype, byte[] externalSubset) {
    XMLResolver external =
        (publicId, id, base, name) -> {
          systemId = id;
          return new ByteArrayInputStream(externalSubset);
        };
    XMLResolver nothing = (publicId, id, base, name) -> new StringReader("");
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(WstxInputProperties.P_DTD_RESOLVER, external);
    factory.setProperty(WstxInputProperties.P_ENTITY_RESOLVER, nothing);
    factory.setProperty(WstxInputProperties.P_CACHE_DTDS, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    try {
      read(factory.createXMLStreamReader(new StringReader(doctype)));
    } catch (XMLStreamException e) {
      problem = Text.printable(String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }

  static Dtd internal(String doctype) {
    return new Dtd(doctype, new byte[0]);
  }

  static Dtd external(byte[] file) {
    return new Dtd("<!DOCTYPE any SYSTEM 'external.dtd'>", file);
  }

  boolean declares(String name) {
    return entities.containsKey(name);
  }

  /** The replacement text of a declared entity, or null if it is external. */
  byte @Nullable [] replacement(String name) {
    EntityDeclaration entity = entities.get(name);
    return entity == null || entity.getSystemId() != null
        ? null
        : entity.getReplacementText().getBytes(UTF_8);
  }

  /** How the document names its external subset. */
  @Nullable String systemId() {
    return systemId;
  }

  /** Why the subset could not be read. */
  @Nullable String problem() {
    return problem;
  }

  private void read(XMLStreamReader reader) throws XMLStreamException {
    if (reader.next() == XMLStreamConstants.DTD
        && reader.getProperty("javax.xml.stream.entities") instanceof List<?> declarations) {
      for (Object declaration : declarations) {
        EntityDeclaration entity = (EntityDeclaration) declaration;
        entities.put(entity.getName(), entity);
      }
    }
  }
}
