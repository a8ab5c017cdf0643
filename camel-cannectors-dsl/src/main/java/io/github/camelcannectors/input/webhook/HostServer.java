package io.github.camelcannectors.input.webhook;

import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.component.platform.http.PlatformHttpEndpoint;
import org.apache.camel.component.platform.http.spi.PlatformHttpEngine;
import org.apache.camel.support.service.ServiceHelper;

/** A path on the server of the application that runs the pipeline. */
record HostServer(Consumer consumer, String address) implements Server {
    private static final String COMPONENT = "platform-http";

    static boolean exists(CamelContext camel) {
        return camel.hasComponent(COMPONENT) != null
                || camel.getRegistry().lookupByName(COMPONENT) != null
                || !camel.getRegistry().findByType(PlatformHttpEngine.class).isEmpty();
    }

    static Server start(CamelContext camel, String path, Processor handler) throws Exception {
        PlatformHttpEndpoint endpoint = camel.getEndpoint(
                COMPONENT + ":" + path + "?useBodyHandler=false&populateBodyWithForm=false&muteException=true",
                PlatformHttpEndpoint.class);
        Consumer consumer = endpoint.createConsumer(handler);
        ServiceHelper.startService(consumer);
        return new HostServer(
                consumer, ":" + endpoint.getComponent().getEngine().getServerPort());
    }

    @Override
    public void stop() {
        ServiceHelper.stopService(consumer);
    }
}
