package io.github.camelcannectors.template;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.Limits;
import io.github.camelcannectors.value.Conversions;
import io.github.camelcannectors.value.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Whole numbers are exact as far as a double reaches. All else is computed in doubles. */
final class Arithmetic {
    private static final int MAX_EXACT_BITS = Double.MAX_EXPONENT + 1;

    private Arithmetic() {}

    /** A number, or the number that a string spells. Anything else is 0. */
    static Number read(@Nullable Object value) {
        Number number = asNumber(value);
        return number == null ? (Number) 0L : number;
    }

    static @Nullable Number asNumber(@Nullable Object value) {
        if (value instanceof Number number) {
            return number;
        }
        String text = Operands.asString(value);
        return text == null ? null : spelled(text);
    }

    static @Nullable Number spelled(String text) {
        if (text.isEmpty() || text.charAt(0) > '9' || text.length() > Limits.NUMBER_LENGTH) {
            return null;
        }
        Number whole = Conversions.parseInt(text);
        if (whole != null) {
            return whole;
        }
        Number nearest = Conversions.parseFloat(text);
        boolean rounded = nearest != null && Math.abs(nearest.doubleValue()) >= Numbers.EXACT_DOUBLE_BOUND;
        return rounded && text.matches("[+-]?[0-9]+") ? Numbers.of(new BigInteger(text)) : nearest;
    }

    static Number negate(Number number) {
        if (isSmall(number)) {
            return -number.longValue();
        }
        if (number instanceof BigDecimal decimal) {
            return decimal.negate();
        }
        return isExact(number) ? Numbers.of(exact(number).negate()) : Numbers.of(-number.doubleValue());
    }

    static Number add(Number left, Number right) {
        if (isSmall(left) && isSmall(right)) {
            return left.longValue() + right.longValue();
        }
        return isExact(left) && isExact(right)
                ? bounded(exact(left).add(exact(right)))
                : Numbers.of(left.doubleValue() + right.doubleValue());
    }

    static Number multiply(Number left, Number right) {
        double product = left.doubleValue() * right.doubleValue();
        return Math.abs(product) >= Numbers.EXACT_DOUBLE_BOUND && isExact(left) && isExact(right)
                ? bounded(exact(left).multiply(exact(right)))
                : Numbers.of(product);
    }

    static Number divide(Number left, Number right) {
        boolean large = Math.abs(left.doubleValue()) >= Numbers.EXACT_DOUBLE_BOUND;
        if (large && isExact(left) && isExact(right) && right.doubleValue() != 0) {
            BigInteger[] division = exact(left).divideAndRemainder(exact(right));
            if (division[1].signum() == 0) {
                return Numbers.of(division[0]);
            }
        }
        return Numbers.of(left.doubleValue() / right.doubleValue());
    }

    static Number quotient(Number left, Number right) {
        requireDivisor(right);
        if (isSmall(left) && isSmall(right)) {
            return left.longValue() / right.longValue();
        }
        return isExact(left) && isExact(right)
                ? Numbers.of(exact(left).divide(exact(right)))
                : truncate(left.doubleValue() / right.doubleValue());
    }

    static Number remainder(Number left, Number right) {
        Number dividend = truncate(left);
        Number divisor = truncate(right);
        requireDivisor(divisor);
        if (Numbers.isLong(dividend) && Numbers.isLong(divisor)) {
            return dividend.longValue() % divisor.longValue();
        }
        return Numbers.of(exact(dividend).remainder(exact(divisor)));
    }

    static Number power(Number base, Number exponent) {
        double nearest = Math.pow(base.doubleValue(), exponent.doubleValue());
        boolean rounded = Double.isFinite(nearest) && Math.abs(nearest) >= Numbers.EXACT_DOUBLE_BOUND;
        return rounded && isExact(base) && isExact(exponent)
                ? bounded(exact(base).pow(exponent.intValue()))
                : Numbers.of(nearest);
    }

    /** The whole part, as an exact number. */
    static Number truncate(Number number) {
        if (isExact(number)) {
            return number;
        }
        if (!Numbers.isFinite(number)) {
            throw new CannectorsException(Numbers.text(number) + " has no whole part");
        }
        if (number instanceof Double value && Math.abs(value) < Numbers.EXACT_DOUBLE_BOUND) {
            return value.longValue();
        }
        return Numbers.of(Numbers.toBigDecimal(number).toBigInteger());
    }

    static boolean isExact(Number number) {
        return Numbers.isLong(number) || number instanceof BigInteger;
    }

    /** The number must be {@linkplain #isExact exact}. */
    static BigInteger exact(Number number) {
        return number instanceof BigInteger whole ? whole : BigInteger.valueOf(number.longValue());
    }

    /** Whether two such numbers can be added or divided without overflow. */
    private static boolean isSmall(Number number) {
        return number instanceof Long whole && whole > Long.MIN_VALUE / 2 && whole < Long.MAX_VALUE / 2;
    }

    private static Number bounded(BigInteger whole) {
        return whole.bitLength() > MAX_EXACT_BITS ? (Number) whole.doubleValue() : Numbers.of(whole);
    }

    private static void requireDivisor(Number divisor) {
        if (divisor.doubleValue() == 0) {
            throw new CannectorsException("division by zero");
        }
    }
}
