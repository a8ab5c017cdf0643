package io.github.camelcannectors.transport.soap;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.template.Escaping;
import io.github.camelcannectors.value.Text;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * Parses a body or a header and writes it again, so that nothing malformed is sent.
 *
 * <p>Elements lose their prefixes and name their namespace with {@code xmlns}. One that has none is written bare, and
 * so joins its parent's namespace, which existing files depend on.
 */
final class XmlFragment {
    private static final String XMLNS = "xmlns";

    private final XMLStreamReader reader;
    private final SoapVersion version;
    private final Appendable out;
    private final Deque<Scope> scopes = new ArrayDeque<>(List.of(new Scope(Map.of(), "")));
    private boolean blank = true;
    private @Nullable String joiningElement;

    /**
     * @param declared the namespaces in force by their prefix, the default one under {@code ""}
     * @param written the default namespace of what is written
     */
    private record Scope(Map<String, String> declared, String written) {}

    private XmlFragment(XMLStreamReader reader, SoapVersion version, Appendable out) {
        this.reader = reader;
        this.version = version;
        this.out = out;
    }

    /** @param name what a message calls the fragment */
    static String rewrite(String name, String xml, SoapVersion version) {
        StringBuilder out = new StringBuilder(xml.length() + 64);
        try {
            rewrite(name, new StringReader(xml), version, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }

    static XmlFragment rewrite(String name, Reader xml, SoapVersion version, Appendable out) throws IOException {
        try {
            XmlFragment fragment = new XmlFragment(XmlReaders.open(xml), version, out);
            fragment.copy();
            return fragment;
        } catch (XMLStreamException e) {
            throw new CannectorsException(name + " is not well-formed XML: " + XmlReaders.reason(e), e);
        }
    }

    /** The first element that joins its parent's namespace, as far as a template's literal text shows. */
    static @Nullable String joiningElement(String template) {
        try {
            return rewrite("", new StringReader(withoutTags(template)), SoapVersion.SOAP_11, Writer.nullWriter())
                    .joiningElement;
        } catch (IOException | CannectorsException notXmlWithoutItsTags) {
            return null;
        }
    }

    private static String withoutTags(String template) {
        return template.replaceAll("\\{[{%#][^{}]*+}}?", "");
    }

    boolean isBlank() {
        return blank;
    }

    private void copy() throws XMLStreamException, IOException {
        if (reader.getVersion() != null) {
            throw new XMLStreamException("a fragment cannot have an XML declaration; remove the <?xml ...?>");
        }
        while (reader.hasNext()) {
            int event = reader.next();
            blank = blank && (event == XMLStreamConstants.END_DOCUMENT || reader.isWhiteSpace());
            switch (event) {
                case XMLStreamConstants.START_ELEMENT -> startElement();
                case XMLStreamConstants.END_ELEMENT -> endElement();
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE -> text();
                case XMLStreamConstants.COMMENT ->
                    out.append("<!--").append(reader.getText()).append("-->");
                case XMLStreamConstants.PROCESSING_INSTRUCTION ->
                    out.append("<?" + reader.getPITarget() + " " + reader.getPIData() + "?>");
                default -> {}
            }
        }
        reader.close();
    }

    /** Line breaks and tabs stay as they are, which they cannot in an attribute. */
    private void text() throws IOException {
        String text = reader.getText();
        if (text.isEmpty()) {
            return;
        }
        // The parser cuts long text anywhere, and half a surrogate pair would be escaped as an invalid character.
        int start = Character.isLowSurrogate(text.charAt(0)) ? 1 : 0;
        int end = text.length() - (Character.isHighSurrogate(text.charAt(text.length() - 1)) ? 1 : 0);
        String escaped = Escaping.XML.escape(text.substring(start, end));
        out.append(text, 0, start)
                .append(escaped.replace("&#xA;", "\n").replace("&#x9;", "\t"))
                .append(text, end, text.length());
    }

    private void startElement() throws IOException {
        Scope parent = scopes.element();
        Map<String, String> declared = declarations(parent.declared());
        String prefix = XmlReaders.prefix(reader.getLocalName());
        String name = XmlReaders.localName(reader.getLocalName());
        String namespace = prefix.isEmpty() ? declared.get("") : namespaceOf(prefix, declared);
        out.append('<').append(name);
        if (namespace != null) {
            attribute(XMLNS, namespace);
        } else if (joiningElement == null && !parent.written().isEmpty()) {
            joiningElement = name;
        }
        if (reader.getAttributeCount() > 0) {
            attributes(declared);
        }
        out.append('>');
        scopes.push(new Scope(declared, namespace == null ? parent.written() : namespace));
    }

    private void endElement() throws IOException {
        out.append("</").append(XmlReaders.localName(reader.getLocalName())).append('>');
        scopes.pop();
    }

    private Map<String, String> declarations(Map<String, String> inherited) {
        Map<String, String> declared = null;
        for (int index = 0; index < reader.getAttributeCount(); index++) {
            String name = reader.getAttributeLocalName(index);
            if (isDeclaration(name)) {
                declared = declared == null ? new HashMap<>(inherited) : declared;
                declared.put(name.equals(XMLNS) ? "" : XmlReaders.localName(name), reader.getAttributeValue(index));
            }
        }
        return declared == null ? inherited : declared;
    }

    /** Writes the attributes, after the declarations of the prefixes that their names and values use. */
    private void attributes(Map<String, String> declared) throws IOException {
        Set<String> prefixes = new LinkedHashSet<>();
        for (int index = 0; index < reader.getAttributeCount(); index++) {
            String name = reader.getAttributeLocalName(index);
            if (!isDeclaration(name)) {
                prefixes.add(XmlReaders.prefix(name));
                for (String word : Text.split(reader.getAttributeValue(index), " ")) {
                    if (declared.containsKey(XmlReaders.prefix(word))) {
                        prefixes.add(XmlReaders.prefix(word));
                    }
                }
            }
        }
        for (String prefix : prefixes) {
            if (!prefix.isEmpty() && !prefix.equals("xml")) {
                attribute(XMLNS + ":" + prefix, namespaceOf(prefix, declared));
            }
        }
        for (int index = 0; index < reader.getAttributeCount(); index++) {
            if (!isDeclaration(reader.getAttributeLocalName(index))) {
                attribute(reader.getAttributeLocalName(index), reader.getAttributeValue(index));
            }
        }
    }

    private void attribute(String name, String value) throws IOException {
        out.append(' ')
                .append(name)
                .append("=\"")
                .append(Escaping.XML.escape(value))
                .append('"');
    }

    private String namespaceOf(String prefix, Map<String, String> declared) {
        return declared.getOrDefault(prefix, prefix.equals("soap") ? version.namespace() : prefix);
    }

    private static boolean isDeclaration(String attribute) {
        return attribute.equals(XMLNS) || attribute.startsWith(XMLNS + ":");
    }
}
