package io.github.camelcannectors.transport.soap;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.cfg.XmlConsts;
import com.ctc.wstx.io.StreamBootstrapper;
import com.ctc.wstx.stax.WstxInputFactory;
import io.github.camelcannectors.error.Limits;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads XML with names as they are written, with any number of roots, and with no DTD and no entity but XML's own. */
final class XmlReaders {
    private static final WstxInputFactory FACTORY = factory();

    /** More than the parser reads to see a declaration. */
    private static final int START_BYTES = 1 << 16;

    private XmlReaders() {}

    private static WstxInputFactory factory() {
        WstxInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(WstxInputProperties.P_INPUT_PARSING_MODE, WstxInputProperties.PARSING_MODE_FRAGMENT);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Limits.DATA_DEPTH);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, Integer.MAX_VALUE);
        // Lazy parsing would raise faults unchecked, from the getters.
        factory.setProperty("com.ctc.wstx.lazyParsing", false);
        return factory;
    }

    /**
     * @param stated the charset of the {@code Content-Type}. Servers put their default there whatever they send, so it
     *     counts only for bytes that the parser cannot read by itself
     */
    static Reader decode(InputStream xml, @Nullable Charset stated) throws IOException, XMLStreamException {
        InputStream bytes = new BufferedInputStream(xml);
        skipSpace(bytes);
        Charset other = Objects.requireNonNullElse(stated, StandardCharsets.UTF_8);
        // Where that is UTF-8, only the declaration can be at fault, and the rest need not be held for a second
        // reading.
        boolean streams = other.equals(StandardCharsets.UTF_8);
        bytes.mark(streams ? START_BYTES : Integer.MAX_VALUE);
        try {
            Reader text = decode(bytes);
            if (streams) {
                return text;
            }
            text.transferTo(Writer.nullWriter());
        } catch (CharConversionException | XMLStreamException notAsDeclared) {
            bytes.reset();
            return new InputStreamReader(bytes, other.newDecoder());
        }
        bytes.reset();
        return decode(bytes);
    }

    /** The parser heeds a declaration only at the very start. */
    private static void skipSpace(InputStream bytes) throws IOException {
        do {
            bytes.mark(1);
        } while (isSpace((char) bytes.read()));
        bytes.reset();
    }

    /** The text after the XML declaration, in the encoding that this or a byte order mark names, else in UTF-8. */
    private static Reader decode(InputStream xml) throws IOException, XMLStreamException {
        return StreamBootstrapper.getInstance(null, null, xml)
                .bootstrapInput(FACTORY.createPrivateConfig(), true, XmlConsts.XML_V_UNKNOWN);
    }

    static XMLStreamReader open(Reader xml) throws XMLStreamException {
        return FACTORY.createXMLStreamReader(xml);
    }

    /** The parser's reason, without the line that gives a position in text that the user never sees. */
    static String reason(Exception failure) {
        return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }

    static String prefix(String name) {
        return name.substring(0, Math.max(0, name.indexOf(':')));
    }

    static String localName(String name) {
        return name.substring(name.indexOf(':') + 1);
    }

    static boolean isSpace(char character) {
        return character == ' ' || character == '\t' || character == '\n' || character == '\r';
    }
}
