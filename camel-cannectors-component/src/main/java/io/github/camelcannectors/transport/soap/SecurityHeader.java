package io.github.camelcannectors.transport.soap;

import org.apache.cxf.helpers.DOMUtils;
import org.apache.wss4j.dom.WSConstants;
import org.apache.wss4j.dom.message.token.UsernameToken;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Makes the {@code Security} header. No other class uses WSS4J, so a module without one does not load it. */
final class SecurityHeader {
    private SecurityHeader() {}

    /**
     * A header with the present time and, for a digest, a new nonce.
     *
     * @param mask what stands for the password in a preview, or null
     */
    static String create(WsSecurity security, SoapVersion version, @Nullable String mask) {
        boolean digest = security.passwordType().equals(WsSecurity.DIGEST);
        Document document = DOMUtils.newDocument();
        UsernameToken token =
                new UsernameToken(false, document, digest ? WSConstants.PASSWORD_DIGEST : WSConstants.PASSWORD_TEXT);
        token.addWSUNamespace();
        token.addCreated(false, document);
        token.setName(security.username());
        token.setPassword(security.password());
        if (!security.tokenId().isEmpty()) {
            token.setID(security.tokenId());
        }
        if (digest) {
            child(token, WSConstants.NONCE_LN).removeAttribute("EncodingType");
        }
        if (mask != null) {
            child(token, WSConstants.PASSWORD_LN).setTextContent(mask);
        }
        String start = "<wsse:Security xmlns:wsse=\"" + WSConstants.WSSE_NS + "\""
                + (security.mustUnderstand() ? " soap:mustUnderstand=\"1\">" : ">");
        return XmlFragment.rewrite("wsSecurity", start + token + "</wsse:Security>", version);
    }

    private static Element child(UsernameToken token, String name) {
        return (Element) token.getElement()
                .getElementsByTagNameNS(WSConstants.WSSE_NS, name)
                .item(0);
    }
}
