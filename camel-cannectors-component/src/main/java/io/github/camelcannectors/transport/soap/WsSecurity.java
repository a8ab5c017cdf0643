package io.github.camelcannectors.transport.soap;

import io.github.camelcannectors.config.Keys;
import io.github.camelcannectors.config.Option;
import io.github.camelcannectors.config.OptionalJar;
import io.github.camelcannectors.config.Options;
import io.github.camelcannectors.config.Shapes;
import io.github.camelcannectors.template.Escaping;
import java.util.List;

/** The {@code wsSecurity} block: a UsernameToken for each request. */
record WsSecurity(String username, String password, String passwordType, String tokenId, boolean mustUnderstand) {
    private static final OptionalJar WSS4J =
            new OptionalJar("org.apache.wss4j.dom.message.token.UsernameToken", "org.apache.cxf:cxf-rt-ws-security");
    private static final String TEXT = "PasswordText";
    static final String DIGEST = "PasswordDigest";

    private static final Option<String> USERNAME =
            Option.required("username", Shapes.text().nonEmpty(), "The user's name.");
    private static final Option<String> PASSWORD =
            Option.required("password", Shapes.text().nonEmpty().secret(), "The user's password.");
    private static final Option<String> PASSWORD_TYPE = Option.withDefault(
            "passwordType",
            Shapes.choice(List.of(TEXT, DIGEST), type -> type),
            TEXT,
            "Whether the password itself is sent, or a digest of it with a nonce and the time.");
    private static final Option<String> TOKEN_ID =
            Option.withDefault("tokenId", Shapes.text(), "", "The wsu:Id of the token.");
    private static final Option<Boolean> MUST_UNDERSTAND = Option.withDefault(
            "mustUnderstand", Shapes.bool(), false, "Whether the server must refuse a header that it cannot check.");

    static final Option<WsSecurity> OPTION = Option.optional(
            "wsSecurity",
            Keys.of(USERNAME, PASSWORD, PASSWORD_TYPE, TOKEN_ID, MUST_UNDERSTAND)
                    .to(WsSecurity::of),
            "Adds a WS-Security UsernameToken to the SOAP header.");

    private static WsSecurity of(Options options) {
        WSS4J.require("wsSecurity");
        // A server that quotes the request back shows the password as XML writes it.
        options.reading().secrets().add(Escaping.XML.escape(options.get(PASSWORD)));
        return new WsSecurity(
                options.get(USERNAME),
                options.get(PASSWORD),
                options.get(PASSWORD_TYPE),
                options.get(TOKEN_ID),
                options.get(MUST_UNDERSTAND));
    }

    @Override
    public String toString() {
        return "UsernameToken of " + username;
    }
}
