package io.github.camelcannectors.component;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.transport.camel.Beans;
import io.github.camelcannectors.transport.camel.Bodies;
import io.github.camelcannectors.value.Json;
import io.github.camelcannectors.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.Message;
import org.apache.camel.converter.stream.InputStreamCache;
import org.jspecify.annotations.Nullable;

/** The records in a message, as copies that filters may edit, and the way back to the form that they came in. */
public final class RecordBody {
    private final Object original;
    private final boolean json;
    private final boolean single;
    private final List<Map<String, @Nullable Object>> records = new ArrayList<>();

    private RecordBody(Message message, Object original) {
        this.original = original;
        this.json = Bodies.isJson(original);
        Object value =
                json ? Bodies.parse(message) : Bodies.copy(message.getExchange().getContext(), original);
        List<@Nullable Object> list = Values.asList(value);
        this.single = list == null;
        for (Object item : list == null ? Collections.singletonList(value) : list) {
            Map<String, @Nullable Object> record = Values.asObject(item);
            if (record == null) {
                String what = single ? "the body" : "item " + records.size() + " of the body";
                throw new CannectorsException(what + " is " + Values.kind(item) + ", but a record is an object");
            }
            records.add(record);
        }
    }

    /** Takes a map, a POJO, a collection or an array of those, or the same as JSON in text, bytes or a stream. */
    public static RecordBody of(Message message) {
        Object body = message.getBody();
        if (body == null) {
            throw new CannectorsException("the body is null, but a record is an object");
        }
        return new RecordBody(message, body);
    }

    public List<Map<String, @Nullable Object>> records() {
        return records;
    }

    /** Whether the body was one record, as opposed to a list of any length. */
    boolean isSingle() {
        return single;
    }

    Object answer(List<Map<String, @Nullable Object>> results, Message message) {
        Object value = single && results.size() == 1 ? results.get(0) : results;
        if (json) {
            if (original instanceof CharSequence) {
                return Json.text(value);
            }
            byte[] bytes = Bodies.bytes(message, value);
            return original instanceof byte[] ? bytes : new InputStreamCache(bytes);
        }
        Class<?> type = beanType();
        if (type == null) {
            return value;
        }
        CamelContext camel = message.getExchange().getContext();
        if (!single && !(original instanceof Collection || original instanceof Object[])) {
            // One object stands for the whole list, as Jackson's ArrayNode does.
            return Beans.fromValue(camel, results, type);
        }
        List<Object> beans = results.stream()
                .<Object>map(record -> Beans.fromValue(camel, record, type))
                .toList();
        return single && beans.size() == 1 ? beans.get(0) : new ArrayList<>(beans);
    }

    /** The one class of all the records, unless they were maps. */
    private @Nullable Class<?> beanType() {
        if (original instanceof Map) {
            return null;
        }
        Collection<?> items = original instanceof Collection<?> collection
                ? collection
                : original instanceof Object[] array ? Arrays.asList(array) : List.of(original);
        Set<Class<?>> types = new HashSet<>();
        items.forEach(item -> types.add(item instanceof Map ? Map.class : item.getClass()));
        return types.size() == 1 && !types.contains(Map.class)
                ? types.iterator().next()
                : null;
    }
}
