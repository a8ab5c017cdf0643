package io.github.camelcannectors.transport.soap;

import java.util.List;
import javax.xml.namespace.QName;
import org.apache.camel.CamelContext;
import org.apache.camel.component.cxf.common.DataFormat;
import org.apache.camel.component.cxf.common.message.CxfConstants;
import org.apache.camel.component.cxf.jaxws.CxfEndpoint;
import org.apache.cxf.binding.AbstractBindingFactory;
import org.apache.cxf.binding.Binding;
import org.apache.cxf.binding.BindingFactoryManager;
import org.apache.cxf.binding.soap.Soap11;
import org.apache.cxf.binding.soap.Soap12;
import org.apache.cxf.binding.soap.SoapBinding;
import org.apache.cxf.binding.soap.interceptor.SoapOutInterceptor;
import org.apache.cxf.bus.managers.BindingFactoryManagerImpl;
import org.apache.cxf.bus.managers.PhaseManagerImpl;
import org.apache.cxf.endpoint.Client;
import org.apache.cxf.endpoint.ClientImpl;
import org.apache.cxf.endpoint.EndpointException;
import org.apache.cxf.endpoint.EndpointImpl;
import org.apache.cxf.frontend.ClientFactoryBean;
import org.apache.cxf.interceptor.AttachmentOutInterceptor;
import org.apache.cxf.interceptor.StaxOutInterceptor;
import org.apache.cxf.message.Exchange;
import org.apache.cxf.phase.PhaseManager;
import org.apache.cxf.service.ServiceImpl;
import org.apache.cxf.service.model.BindingInfo;
import org.apache.cxf.service.model.EndpointInfo;
import org.apache.cxf.service.model.MessageInfo;
import org.apache.cxf.service.model.OperationInfo;
import org.apache.cxf.service.model.ServiceInfo;

/**
 * A {@code cxf:} endpoint in payload mode whose one operation is one-way, and whose conduit fills a {@link Frame}.
 *
 * <p>Its service is described here by hand. CXF would derive it through JAX-WS, which takes most of a second.
 */
final class FramingEndpoint extends CxfEndpoint {
    private static final QName OPERATION =
            new QName(CxfConstants.DISPATCH_NAMESPACE, CxfConstants.DISPATCH_DEFAULT_OPERATION_NAMESPACE);

    private final SoapVersion version;

    FramingEndpoint(CamelContext camel, SoapVersion version, boolean mtom) {
        this.version = version;
        PrivateBus bus = new PrivateBus();
        bus.setExtension(new PhaseManagerImpl(), PhaseManager.class);
        bus.setExtension(new BindingFactoryManagerImpl(), BindingFactoryManager.class);
        setBus(bus);
        setCamelContext(camel);
        setAddress("cxf://cannectors");
        setMtomEnabled(mtom);
        setDataFormat(DataFormat.PAYLOAD);
    }

    @Override
    public ClientFactoryBean createClientFactoryBean(Class<?> serviceClass) {
        return new ClientFactoryBean() {
            @Override
            public Client create() {
                return client();
            }
        };
    }

    @Override
    protected void setupClientFactoryBean(ClientFactoryBean factory, Class<?> serviceClass) {}

    private Client client() {
        EndpointInfo port = port();
        getBus().getExtension(BindingFactoryManager.class)
                .registerBindingFactory(version.namespace(), new AbstractBindingFactory() {
                    @Override
                    public Binding createBinding(BindingInfo info) {
                        return binding(info);
                    }
                });
        try {
            EndpointImpl endpoint = new EndpointImpl(getBus(), new ServiceImpl(port.getService()), port);
            return new ClientImpl(getBus(), endpoint, new FrameConduit()) {
                /** No interceptor waits for the end of a one-way call. */
                @Override
                protected void onewayOnly(Exchange exchange) {}
            };
        } catch (EndpointException e) {
            throw new IllegalStateException(e);
        }
    }

    private EndpointInfo port() {
        ServiceInfo service = new ServiceInfo();
        service.setName(OPERATION);
        OperationInfo operation = service.createInterface(OPERATION).addOperation(OPERATION);
        operation.setInput("request", operation.createMessage(OPERATION, MessageInfo.Type.INPUT));
        BindingInfo binding = new BindingInfo(service, version.namespace());
        binding.addOperation(binding.buildOperation(OPERATION, "request", null));
        EndpointInfo port = new EndpointInfo(service, version.namespace());
        port.setName(OPERATION);
        port.setBinding(binding);
        return port;
    }

    private Binding binding(BindingInfo info) {
        SoapBinding binding =
                new SoapBinding(info, version == SoapVersion.SOAP_11 ? Soap11.getInstance() : Soap12.getInstance());
        binding.getOutInterceptors()
                .addAll(List.of(
                        new AttachmentOutInterceptor(),
                        new StaxOutInterceptor(),
                        new SoapOutInterceptor(getBus()),
                        new FrameConduit.BodyMarker()));
        return binding;
    }
}
