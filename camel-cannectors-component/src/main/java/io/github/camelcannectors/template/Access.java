package io.github.camelcannectors.template;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.Conversions;
import io.github.camelcannectors.value.Numbers;
import io.github.camelcannectors.value.Text;
import io.github.camelcannectors.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads keys, indexes and slices. */
final class Access {
    /** Stands for what is absent, until the mode decides between null and an error. It is never a value. */
    static final Object MISSING = new Object();

    private Access() {}

    /** {@code target.key}, where a key of digits also indexes a list or string. */
    static @Nullable Object member(Object target, String key) {
        Map<String, @Nullable Object> object = Values.asObject(target);
        if (object != null) {
            Object value = object.get(key);
            return value != null || object.containsKey(key) ? value : MISSING;
        }
        Long index = Conversions.parseInt(key);
        return index != null ? element(target, index) : attribute(target, key);
    }

    static @Nullable Object attribute(@Nullable Object target, String name) {
        return target instanceof Attributed parts ? parts.attribute(name) : MISSING;
    }

    /** {@code target[key]}. */
    static @Nullable Object index(Object target, @Nullable Object key) {
        String name = Operands.asString(key);
        if (name != null) {
            return Values.asObject(target) != null ? member(target, name) : attribute(target, name);
        }
        if (!(key instanceof Number number)) {
            throw new CannectorsException("the key in brackets is " + Operands.kind(key));
        }
        if (target instanceof Map) {
            throw new CannectorsException("the keys of an object are strings; convert the number with | string");
        }
        return Numbers.isWhole(number) ? element(target, (long) number.doubleValue()) : MISSING;
    }

    /** A negative index counts from the end. */
    static @Nullable Object element(@Nullable Object target, long index) {
        if (target instanceof List<?> list) {
            long position = index < 0 ? index + list.size() : index;
            return position >= 0 && position < list.size() ? list.get((int) position) : MISSING;
        }
        String text = Operands.asString(target);
        if (text == null) {
            return MISSING;
        }
        int length = Text.length(text);
        long position = index < 0 ? index + length : index;
        return position >= 0 && position < length ? Text.slice(text, (int) position, (int) position + 1) : MISSING;
    }

    static Object slice(@Nullable Object target, @Nullable Object from, @Nullable Object to) {
        if (target instanceof List<?> list) {
            int start = bound(from, 0, list.size());
            return new MadeList(list.subList(start, Math.max(start, bound(to, list.size(), list.size()))));
        }
        String text = Operands.asString(target);
        if (text == null) {
            throw new CannectorsException("only a string or a list can be sliced, not " + Operands.kind(target));
        }
        int length = Text.length(text);
        int start = bound(from, 0, length);
        return Text.slice(text, start, Math.max(start, bound(to, length, length)));
    }

    /** The bound of a slice, clamped to the length. */
    static int bound(@Nullable Object bound, int absent, int length) {
        if (bound == null) {
            return absent;
        }
        if (!(bound instanceof Number number)) {
            throw new CannectorsException("the bound of a slice must be a number, not " + Operands.kind(bound));
        }
        long position = (long) number.doubleValue();
        return (int) Math.max(0, Math.min(length, position < 0 ? position + length : position));
    }

    /** The steps of the {@code attribute} of a filter. There are none when it is not given. */
    static List<String> path(@Nullable Object attribute) {
        String text = Operands.text(attribute);
        return text.isEmpty() ? List.of() : Text.split(text, ".");
    }

    static @Nullable Object follow(@Nullable Object element, List<String> path, @Nullable Object absent) {
        Object value = element;
        for (String key : path) {
            value = value == null ? MISSING : member(value, key);
            if (value == MISSING) {
                return absent;
            }
        }
        return value;
    }
}
