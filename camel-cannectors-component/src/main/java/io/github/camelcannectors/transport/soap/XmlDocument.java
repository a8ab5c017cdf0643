package io.github.camelcannectors.transport.soap;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.Category;
import io.github.camelcannectors.value.Values;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads the XML of a response as a map, by local names, and forgives what surrounds its root. */
final class XmlDocument {
    static final String TEXT = "#text";

    private XmlDocument() {}

    /** An object with one key: the name of the root. */
    static Map<String, @Nullable Object> read(String xml) {
        try {
            Reader source = new StringReader(xml);
            source.skip(rootOf(xml));
            XMLStreamReader reader = XmlReaders.open(source);
            reader.nextTag();
            Map<String, @Nullable Object> document = Values.newObject(1);
            document.put(XmlReaders.localName(reader.getLocalName()), element(reader));
            reader.close();
            return document;
        } catch (XMLStreamException e) {
            throw malformed(XmlReaders.reason(e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static CannectorsException malformed(String reason) {
        return new CannectorsException("failed to parse SOAP response: " + reason).category(Category.UNKNOWN);
    }

    /** Where the root starts, after any text, declaration, comment and DOCTYPE. */
    private static int rootOf(String xml) {
        int position = xml.indexOf('<');
        while (position >= 0 && (xml.startsWith("<?", position) || xml.startsWith("<!", position))) {
            int end = endOfMarkup(xml, position);
            position = end < 0 ? end : xml.indexOf('<', end);
        }
        if (position < 0) {
            throw malformed(xml.isBlank() ? "it is empty" : "it is not XML");
        }
        return position;
    }

    /** A DOCTYPE is left where its own declarations start, and each of those is then passed by itself. */
    private static int endOfMarkup(String xml, int start) {
        if (xml.startsWith("<?", start)) {
            return xml.indexOf("?>", start);
        }
        if (xml.startsWith("<!--", start)) {
            return xml.indexOf("-->", start);
        }
        for (int position = start; position < xml.length(); position++) {
            char character = xml.charAt(position);
            if (character == '>' || character == '[') {
                return position;
            }
            if (character == '"' || character == '\'') {
                position = xml.indexOf(character, position + 1);
                if (position < 0) {
                    break;
                }
            }
        }
        return -1;
    }

    private static Object element(XMLStreamReader reader) throws XMLStreamException {
        Map<String, @Nullable Object> members = attributes(reader);
        StringBuilder text = new StringBuilder(0);
        for (int event = reader.next(); event != XMLStreamConstants.END_ELEMENT; event = reader.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                members = members == null ? Values.newObject() : members;
                add(members, XmlReaders.localName(reader.getLocalName()), element(reader));
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
            }
        }
        String trimmed = trim(text);
        if (members == null) {
            return trimmed;
        }
        if (!trimmed.isEmpty()) {
            members.put(TEXT, trimmed);
        }
        return members;
    }

    private static @Nullable Map<String, @Nullable Object> attributes(XMLStreamReader reader) {
        if (reader.getAttributeCount() == 0) {
            return null;
        }
        Map<String, @Nullable Object> members = Values.newObject();
        for (int index = 0; index < reader.getAttributeCount(); index++) {
            String name = XmlReaders.localName(reader.getAttributeLocalName(index));
            members.put("-" + name, reader.getAttributeValue(index));
        }
        return members;
    }

    private static void add(Map<String, @Nullable Object> members, String name, Object value) {
        Object earlier = members.get(name);
        List<@Nullable Object> repeated = Values.asList(earlier);
        if (repeated != null) {
            repeated.add(value);
        } else {
            members.put(name, earlier == null ? value : new ArrayList<>(List.of(earlier, value)));
        }
    }

    private static String trim(StringBuilder text) {
        int start = 0;
        int end = text.length();
        while (start < end && XmlReaders.isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && XmlReaders.isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }
}
