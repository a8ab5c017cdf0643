package io.github.camelcannectors.transport.soap;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.cxf.Bus;
import org.apache.cxf.feature.Feature;
import org.apache.cxf.interceptor.AbstractBasicInterceptorProvider;
import org.jspecify.annotations.Nullable;

/**
 * A CXF bus that has only the extensions that it is given.
 *
 * <p>CXF's own bus makes itself the default of the host, and scans the class path, which a short run notices.
 */
final class PrivateBus extends AbstractBasicInterceptorProvider implements Bus {
    private final Map<Class<?>, Object> extensions = new ConcurrentHashMap<>();
    private final Map<String, Object> properties = new ConcurrentHashMap<>();

    @Override
    public <T> @Nullable T getExtension(Class<T> type) {
        return type.cast(extensions.get(type));
    }

    @Override
    public <T> void setExtension(T extension, Class<T> type) {
        extensions.put(type, extension);
    }

    @Override
    public boolean hasExtensionByName(String name) {
        return false;
    }

    @Override
    public String getId() {
        return "cannectors";
    }

    @Override
    public void setId(String id) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void shutdown(boolean wait) {}

    @Override
    public void setProperty(String name, Object value) {
        properties.put(name, value);
    }

    @Override
    public @Nullable Object getProperty(String name) {
        return properties.get(name);
    }

    @Override
    public void setProperties(Map<String, Object> more) {
        properties.putAll(more);
    }

    @Override
    public Map<String, Object> getProperties() {
        return properties;
    }

    @Override
    public Collection<Feature> getFeatures() {
        return List.of();
    }

    @Override
    public void setFeatures(Collection<? extends Feature> features) {
        throw new UnsupportedOperationException();
    }

    @Override
    public BusState getState() {
        return BusState.RUNNING;
    }
}
