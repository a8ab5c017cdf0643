package io.github.camelcannectors.cli.host;

import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.TypeConverter;
import org.apache.camel.impl.converter.DefaultTypeConverter;
import org.apache.camel.support.PluginHelper;
import org.jspecify.annotations.Nullable;

/**
 * Loads the converters of all components on the class path when one is first needed, not at start-up. They bring classes
 * of CXF, Vert.x and more, and only a pipeline that talks to an endpoint converts anything.
 */
final class LazyTypeConverter extends DefaultTypeConverter {
    private volatile boolean loaded;

    LazyTypeConverter(CamelContext camel) {
        super(camel, PluginHelper.getPackageScanClassResolver(camel), camel.getInjector(), false, false);
    }

    @Override
    public void loadCoreAndFastTypeConverters() {
        // Put off until load.
    }

    @Override
    protected @Nullable Object doConvertTo(
            Class<?> type, @Nullable Exchange exchange, @Nullable Object value, boolean tryConvert) {
        if (!loaded && value != null && !type.isInstance(value)) {
            load();
        }
        return super.doConvertTo(type, exchange, value, tryConvert);
    }

    @Override
    public @Nullable TypeConverter lookup(Class<?> toType, Class<?> fromType) {
        if (!loaded) {
            load();
        }
        return super.lookup(toType, fromType);
    }

    private synchronized void load() {
        try {
            if (!loaded) {
                super.loadCoreAndFastTypeConverters();
                loaded = true;
            }
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeCamelException(e);
        }
    }
}
