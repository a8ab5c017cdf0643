package io.github.camelcannectors.transport.soap;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelcannectors.value.ByteBuilder;
import java.io.OutputStream;
import java.util.logging.Logger;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.cxf.databinding.DataWriter;
import org.apache.cxf.databinding.source.SourceDataBinding;
import org.apache.cxf.databinding.source.XMLStreamDataWriter;
import org.apache.cxf.headers.Header;
import org.apache.cxf.interceptor.Fault;
import org.apache.cxf.message.Message;
import org.apache.cxf.phase.AbstractPhaseInterceptor;
import org.apache.cxf.phase.Phase;
import org.apache.cxf.service.model.MessagePartInfo;
import org.apache.cxf.transport.AbstractConduit;
import org.apache.cxf.ws.addressing.EndpointReferenceType;

/** Takes what CXF writes into the {@link Draft} that the message carries. */
final class FrameConduit extends AbstractConduit {
    private static final Logger LOG = Logger.getLogger(FrameConduit.class.getName());

    FrameConduit() {
        super(new EndpointReferenceType());
    }

    @Override
    public void prepare(Message message) {
        message.setContent(OutputStream.class, message.get(Draft.class).out);
    }

    @Override
    public void close(Message message) {
        message.get(Draft.class).contentType = String.valueOf(message.get(Message.CONTENT_TYPE));
    }

    @Override
    protected Logger getLogger() {
        return LOG;
    }

    /** A frame while it is written. */
    static final class Draft {
        private final ByteBuilder out = new ByteBuilder();
        private String contentType = "";
        private int bodyOffset;

        /** A header that is written as it is. CXF's own writers would undo the namespace rules of its fragments. */
        Header header(String xml) {
            return new Header(new QName("fragments"), xml, new SourceDataBinding() {
                @Override
                @SuppressWarnings("unchecked") // Headers are only ever written to an XMLStreamWriter.
                public <T> DataWriter<T> createWriter(Class<T> output) {
                    return (DataWriter<T>) new XMLStreamDataWriter() {
                        @Override
                        public void write(Object content, MessagePartInfo part, XMLStreamWriter writer) {
                            finishStartTag(writer);
                            out.write(xml.getBytes(UTF_8));
                        }
                    };
                }
            });
        }

        Frame finish() {
            return new Frame(contentType, out.toByteArray(), bodyOffset);
        }
    }

    /** Stands where CXF would write the payload, and notes the place. */
    static final class BodyMarker extends AbstractPhaseInterceptor<Message> {
        BodyMarker() {
            super(Phase.MARSHAL);
        }

        @Override
        public void handleMessage(Message message) {
            finishStartTag(message.getContent(XMLStreamWriter.class));
            Draft draft = message.get(Draft.class);
            draft.bodyOffset = draft.out.size();
        }
    }

    private static void finishStartTag(XMLStreamWriter writer) {
        try {
            writer.writeCharacters("");
            writer.flush();
        } catch (XMLStreamException e) {
            throw new Fault(e);
        }
    }
}
