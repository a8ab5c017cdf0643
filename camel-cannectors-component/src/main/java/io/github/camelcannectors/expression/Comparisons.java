package io.github.camelcannectors.expression;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.time.Moment;
import io.github.camelcannectors.value.Numbers;
import io.github.camelcannectors.value.Text;
import io.github.camelcannectors.value.Values;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Equality, order and membership. */
final class Comparisons {
    private static final int HASHED_DEPTH = 8;

    /** A value as the key of a hash table, equal to another exactly when {@code ==} says so. */
    record Key(@Nullable Object value) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && equal(value, key.value);
        }

        @Override
        public int hashCode() {
            return hash(value, 0);
        }
    }

    private Comparisons() {}

    static boolean isNil(@Nullable Object value) {
        return value == null || KeyedObject.isAbsentGroup(value);
    }

    static boolean equal(@Nullable Object left, @Nullable Object right) {
        return equal(left, right, false);
    }

    /** @param checked whether {@code left} is a part of a value that {@link Extent} has passed */
    private static boolean equal(@Nullable Object left, @Nullable Object right, boolean checked) {
        return switch (Kind.of(left)) {
            case NIL -> isNil(right);
            case ARRAY -> right == null ? isNil(left) : equalArrays(left, right, checked);
            case OBJECT -> equalObjects(left, right, checked);
            case TIME -> Kind.of(right) == Kind.TIME && compare(left, Operator.EQUAL, right) == 0;
            case BOOLEAN, NUMBER, STRING, DURATION, ZONE, OPAQUE, UNKNOWN -> Values.equal(left, right);
        };
    }

    private static boolean equalArrays(@Nullable Object left, Object right, boolean checked) {
        if (!(left instanceof List<?> first && right instanceof List<?> second) || first.size() != second.size()) {
            return false;
        }
        if (!checked) {
            Extent.check(first);
        }
        Iterator<?> others = second.iterator();
        for (Object element : first) {
            if (!equal(element, others.next(), true)) {
                return false;
            }
        }
        return true;
    }

    private static boolean equalObjects(@Nullable Object left, @Nullable Object right, boolean checked) {
        if (!(left instanceof Map<?, ?> first && right instanceof Map<?, ?> second) || first.size() != second.size()) {
            return false;
        }
        if (!checked) {
            Extent.check(first);
        }
        for (Map.Entry<?, ?> field : first.entrySet()) {
            if (!second.containsKey(field.getKey()) || !equal(field.getValue(), second.get(field.getKey()), true)) {
                return false;
            }
        }
        return true;
    }

    private static int hash(@Nullable Object value, int depth) {
        int hash = 0;
        if (depth > HASHED_DEPTH || isNil(value)) {
            return hash;
        }
        if (value instanceof List<?> list) {
            for (Object element : list) {
                hash = 31 * hash + 1 + hash(element, depth + 1);
            }
        } else if (value instanceof Map<?, ?> object) {
            for (Map.Entry<?, ?> field : object.entrySet()) {
                hash += Objects.hashCode(field.getKey()) ^ hash(field.getValue(), depth + 1);
            }
        } else if (value instanceof Number number) {
            // Adding zero turns -0.0 into 0.0.
            hash = Double.hashCode(number.doubleValue() + 0.0);
        } else {
            Moment moment = Moment.ofValue(value);
            hash = Arrays.deepHashCode(
                    new Object[] {moment == null ? value : moment.time().toInstant()});
        }
        return hash;
    }

    static boolean isOrdered(Kind kind) {
        return kind == Kind.NUMBER || kind == Kind.STRING || kind == Kind.TIME || kind == Kind.DURATION;
    }

    /** Applies one of the four orderings, none of which holds for NaN. */
    static boolean holds(@Nullable Object left, Operator ordering, @Nullable Object right) {
        int order = compare(left, ordering, right);
        if (isNaN(left) || isNaN(right)) {
            return false;
        }
        if (order == 0) {
            return ordering == Operator.AT_MOST || ordering == Operator.AT_LEAST;
        }
        return (order < 0) == (ordering == Operator.LESS || ordering == Operator.AT_MOST);
    }

    private static boolean isNaN(@Nullable Object value) {
        return value instanceof Double number && number.isNaN();
    }

    /** A total order within each ordered kind. The operator is for the message about other values. */
    static int compare(@Nullable Object left, Operator operator, @Nullable Object right) {
        if (left instanceof Number first && right instanceof Number second) {
            return Numbers.compare(first, second);
        }
        if (left instanceof String first && right instanceof String second) {
            return Text.compare(first, second);
        }
        if (left instanceof Duration first && right instanceof Duration second) {
            return first.compareTo(second);
        }
        Moment first = Moment.ofValue(left);
        Moment second = Moment.ofValue(right);
        if (first == null || second == null) {
            throw OperandKinds.mismatch(left, operator, right);
        }
        return first.time().toInstant().compareTo(second.time().toInstant());
    }

    /** The order of {@code sort} and {@code sortBy}. */
    static Comparator<@Nullable Object> order(String direction) {
        return switch (direction) {
            case "asc" -> (left, right) -> compare(left, Operator.LESS, right);
            case "desc" -> (left, right) -> compare(right, Operator.LESS, left);
            default ->
                throw new CannectorsException("the order must be \"asc\" or \"desc\", not " + Text.quote(direction));
        };
    }

    static boolean isIn(@Nullable Object value, @Nullable Object container) {
        if (container instanceof Range range) {
            return value instanceof Number number && range.includes(number);
        }
        if (container instanceof List<?> list) {
            for (Object element : list) {
                if (equal(value, element)) {
                    return true;
                }
            }
            return false;
        }
        if (container instanceof Map<?, ?> object) {
            return object.containsKey(Access.key(object, value));
        }
        if (container != null) {
            throw OperandKinds.mismatch(value, Operator.IN, container);
        }
        return false;
    }
}
