package io.github.camelcannectors.transport.soap;

import io.github.camelcannectors.error.FatalException;
import io.github.camelcannectors.template.Escaping;
import jakarta.activation.DataHandler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.component.cxf.common.CxfPayload;
import org.apache.camel.component.cxf.common.message.CxfConstants;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.cxf.attachment.AttachmentImpl;
import org.apache.cxf.attachment.ByteDataSource;
import org.apache.cxf.headers.Header;
import org.apache.cxf.message.Message;
import org.jspecify.annotations.Nullable;

/** Has CXF write the envelope with its header and, for MTOM, the parts around the envelope. */
final class Framer {
    /** The transfer encoding that takes over after the root part. The spelling is CXF's. */
    private static final String ATTACHMENT_ENCODING = "soap.attachement.content.transfer.encoding";

    private final CamelContext camel;
    private final String contentType;
    private final boolean mtom;
    private final Producer producer;

    /** Most modules send the same frame each time. */
    private volatile @Nullable Written last;

    private record Written(String header, Frame frame) {}

    /** It holds no connection and no thread, and so needs no closing. */
    Framer(CamelContext camel, SoapVersion version, String action, boolean mtom) {
        this.camel = camel;
        this.contentType = version.contentType(action, mtom);
        this.mtom = mtom;
        try {
            this.producer = new FramingEndpoint(camel, version, mtom).createProducer();
        } catch (Exception e) {
            throw new FatalException("cannot start CXF: " + e, e);
        }
        ServiceHelper.startService(producer);
    }

    /** @param header the content of {@code Header}, which is left out when this is empty */
    Frame frame(String header, List<Attachment> attachments) {
        if (mtom) {
            return write(header, attachments);
        }
        Written written = last;
        if (written == null || !written.header().equals(header)) {
            written = new Written(header, write(header, attachments));
            last = written;
        }
        return written.frame();
    }

    private Frame write(String header, List<Attachment> attachments) {
        FrameConduit.Draft draft = new FrameConduit.Draft();
        Map<String, Object> request = new HashMap<>();
        request.put(FrameConduit.Draft.class.getName(), draft);
        request.put(Message.CONTENT_TYPE, contentType);
        if (!header.isEmpty()) {
            request.put(Header.HEADER_LIST, List.of(draft.header(header)));
        }
        if (mtom) {
            request.put(
                    Message.ATTACHMENTS, attachments.stream().map(Framer::part).toList());
            request.put(Message.CONTENT_TRANSFER_ENCODING, "8bit");
            request.put(ATTACHMENT_ENCODING, "binary");
        }
        Exchange exchange = new DefaultExchange(camel);
        exchange.setProperty(CxfConstants.REQUEST_CONTEXT, request);
        exchange.getIn().setBody(new CxfPayload<>(List.of(), List.of(), Map.of()));
        try {
            producer.process(exchange);
        } catch (Exception e) {
            exchange.setException(e);
        }
        if (exchange.getException() != null) {
            throw new FatalException(
                    "cannot write the SOAP request: " + exchange.getException(), exchange.getException());
        }
        return draft.finish();
    }

    /** CXF percent-encodes a plain id, and decodes one that is given as a URL. */
    private static AttachmentImpl part(Attachment attachment) {
        return new AttachmentImpl(
                "cid:" + Escaping.URL.escape(attachment.contentId()),
                new DataHandler(new ByteDataSource(attachment.data(), attachment.contentType())));
    }
}
