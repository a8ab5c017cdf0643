package io.github.camelcannectors.transport.soap;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.Category;
import io.github.camelcannectors.error.Causes;
import io.github.camelcannectors.value.Values;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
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
    private static final int OFF_PATH = Integer.MAX_VALUE;

    private final XMLStreamReader reader;
    private final Overflow overflow;

    private XmlDocument(XMLStreamReader reader, Overflow overflow) {
        this.reader = reader;
        this.overflow = overflow;
    }

    /** An object with one key, the name of the root; null when there is nothing but white space. */
    static @Nullable Map<String, @Nullable Object> read(InputStream xml, @Nullable Charset stated, Overflow overflow)
            throws IOException {
        try (Reader text = XmlReaders.decode(xml, stated)) {
            return read(text, overflow);
        } catch (XMLStreamException | CharConversionException | CharacterCodingException e) {
            throw malformed(e);
        }
    }

    static @Nullable Map<String, @Nullable Object> read(String xml) {
        try {
            return read(new StringReader(xml), Overflow.NONE);
        } catch (XMLStreamException | IOException e) {
            throw malformed(e);
        }
    }

    private static @Nullable Map<String, @Nullable Object> read(Reader xml, Overflow overflow)
            throws IOException, XMLStreamException {
        PushbackReader text = new PushbackReader(xml, Prolog.LOOKAHEAD);
        if (!Prolog.skip(text)) {
            return null;
        }
        XMLStreamReader reader = XmlReaders.open(text);
        reader.nextTag();
        Map<String, @Nullable Object> document = Values.newObject(1);
        new XmlDocument(reader, overflow).readElement(document, 0);
        reader.close();
        return document;
    }

    private static CannectorsException malformed(Exception failure) {
        return malformed(
                Causes.include(failure, CharConversionException.class)
                                || Causes.include(failure, CharacterCodingException.class)
                        ? "it is not text in UTF-8, nor in an encoding that its XML declaration or its Content-Type names"
                        : XmlReaders.reason(failure));
    }

    static CannectorsException malformed(String reason) {
        return new CannectorsException("failed to parse SOAP response: " + reason).category(Category.UNKNOWN);
    }

    /** @param step which step of the overflow's path the element may be, or {@link #OFF_PATH} */
    private void readElement(Map<String, @Nullable Object> parent, int step) throws XMLStreamException {
        String name = XmlReaders.localName(reader.getLocalName());
        List<?> path = overflow.path();
        boolean onPath = step < path.size() && name.equals(path.get(step));
        Object value = content(onPath ? step + 1 : OFF_PATH);
        Object earlier = parent.get(name);
        List<@Nullable Object> repeated = Values.asList(earlier);
        Map<String, @Nullable Object> surplus = onPath && step == path.size() - 1 ? Values.asObject(value) : null;
        if (repeated == null) {
            parent.put(name, earlier == null ? value : new ArrayList<>(List.of(earlier, value)));
        } else if (surplus == null) {
            repeated.add(value);
        } else {
            overflow.sink().accept(surplus);
        }
    }

    private Object content(int childStep) throws XMLStreamException {
        Map<String, @Nullable Object> members = attributes();
        StringBuilder text = new StringBuilder(0);
        for (int event = reader.next(); event != XMLStreamConstants.END_ELEMENT; event = reader.next()) {
            boolean isText = event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA;
            if (event == XMLStreamConstants.START_ELEMENT) {
                members = members == null ? Values.newObject() : members;
                readElement(members, childStep);
            } else if (isText && !(text.isEmpty() && reader.isWhiteSpace())) {
                // The indentation of a long list would add up, only to be trimmed.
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

    private @Nullable Map<String, @Nullable Object> attributes() {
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
