package io.github.camelcannectors.transport.http;

import org.apache.hc.client5.http.protocol.HttpClientContext;

/** What our hooks inside HttpClient know of the request that they serve. */
final class RequestContext extends HttpClientContext {
    private final Url url;
    private final Attempt attempt;

    RequestContext(Url url, Attempt attempt) {
        this.url = url;
        this.attempt = attempt;
    }

    Url url() {
        return url;
    }

    Attempt attempt() {
        return attempt;
    }
}
