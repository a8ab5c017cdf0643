package io.github.camelcannectors.transport.soap;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;

import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.junit5.WireMockExtension;
import com.github.tomakehurst.wiremock.stubbing.ServeEvent;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** WireMock on loopback, with what tests of SOAP modules ask of it. */
public final class SoapServer extends WireMockExtension {
    public SoapServer() {
        super(extensionOptions().options(options().bindAddress("127.0.0.1").dynamicPort()));
    }

    public static String envelope(String body) {
        return "<s:Envelope xmlns:s='urn:any'><s:Body>" + body + "</s:Body></s:Envelope>";
    }

    public static String fault(String code, String reason) {
        return envelope(
                "<s:Fault><faultcode>" + code + "</faultcode><faultstring>" + reason + "</faultstring></s:Fault>");
    }

    public String address() {
        return "http://127.0.0.1:" + getPort();
    }

    public void answer(int status, String body) {
        answer(aResponse().withStatus(status).withBody(body));
    }

    public void answer(ResponseDefinitionBuilder response) {
        stubFor(any(anyUrl()).willReturn(response));
    }

    /** The requests so far, the oldest first. */
    public List<LoggedRequest> requests() {
        List<LoggedRequest> requests = new ArrayList<>(
                getAllServeEvents().stream().map(ServeEvent::getRequest).toList());
        Collections.reverse(requests);
        return requests;
    }

    public List<String> bodies() {
        return requests().stream().map(LoggedRequest::getBodyAsString).toList();
    }
}
