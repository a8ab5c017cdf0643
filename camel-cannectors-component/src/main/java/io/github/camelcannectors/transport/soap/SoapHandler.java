package io.github.camelcannectors.transport.soap;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.transport.http.Response;
import io.github.camelcannectors.transport.http.ResponseHandler;
import java.io.IOException;

/** Reads the answers of a SOAP service. The failure for an error status is its fault, where it has one. */
public interface SoapHandler extends ResponseHandler<SoapResponse> {
    @Override
    default CannectorsException refused(Response response, CannectorsException standard) throws IOException {
        return SoapResponse.refusal(response, standard);
    }
}
