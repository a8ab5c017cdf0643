package io.github.camelcannectors.transport.camel;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.Json;
import java.io.IOException;
import org.apache.camel.CamelContext;
import org.apache.camel.component.jackson.JacksonDataFormat;
import org.jspecify.annotations.Nullable;

/** Converts POJOs as camel-jackson does: with the host's own {@code ObjectMapper}, where its registry has just one. */
public final class Beans {
    private final ObjectMapper mapper;

    private Beans(CamelContext camel) {
        JacksonDataFormat format = new JacksonDataFormat();
        format.setCamelContext(camel);
        format.setAutoDiscoverObjectMapper(true);
        format.start();
        mapper = format.getObjectMapper();
        format.stop();
    }

    private static ObjectMapper mapper(CamelContext camel) {
        Beans beans = camel.getCamelContextExtension().getContextPlugin(Beans.class);
        if (beans == null) {
            beans = new Beans(camel);
            camel.getCamelContextExtension().addContextPlugin(Beans.class, beans);
        }
        return beans.mapper;
    }

    static @Nullable Object toValue(CamelContext camel, Object bean) {
        try {
            return mapper(camel).convertValue(bean, Object.class);
        } catch (IllegalArgumentException e) {
            throw new CannectorsException(
                    "a " + bean.getClass().getName() + " cannot become a record: " + e.getMessage(), e);
        }
    }

    /** A field that the class lacks is an error whatever the host's mapper says, since it would be lost. */
    public static Object fromValue(CamelContext camel, Object value, Class<?> type) {
        try {
            return mapper(camel)
                    .readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(Json.bytes(value));
        } catch (IOException e) {
            String reason = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
            throw new CannectorsException(
                    "the result does not fit " + type.getName()
                            + "; convert the body to a Map first to get a Map back: " + reason,
                    e);
        }
    }
}
