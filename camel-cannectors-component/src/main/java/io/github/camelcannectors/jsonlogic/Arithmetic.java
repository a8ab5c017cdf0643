package io.github.camelcannectors.jsonlogic;

import io.github.camelcannectors.value.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** The operations on two numbers: exact on integers, and in doubles as soon as one is a fraction. */
enum Arithmetic {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    MIN,
    MAX;

    /** Enough digits that rounding the quotient again, to a double, gives the nearest one. */
    private static final MathContext QUOTIENT_DIGITS = new MathContext(60);

    Number apply(@Nullable Object left, @Nullable Object right) {
        Number first = left instanceof Long whole ? whole : operand(left);
        Number second = right instanceof Long whole ? whole : operand(right);
        if (first instanceof Long one && second instanceof Long other) {
            return onLongs(one, other);
        }
        if (first instanceof Double || second instanceof Double) {
            return onFractions(first, second);
        }
        return onIntegers(first, second);
    }

    private static Number operand(@Nullable Object value) {
        return value instanceof Double fraction && Numerics.isFraction(fraction) ? fraction : Numerics.loose(value);
    }

    private Number onLongs(long left, long right) {
        // Two numbers within 32 bits cannot overflow, which spares nearly all sums and products a closer look.
        boolean small = left == (int) left && right == (int) right;
        if (this == ADD || this == SUBTRACT) {
            long result = this == ADD ? left + right : left - right;
            boolean fits = small || (Math.abs(left >> 2) | Math.abs(right >> 2)) < 1L << 60;
            return fits ? (Number) result : onIntegers(left, right);
        }
        if (this == MULTIPLY) {
            long product = left * right;
            return small || Math.multiplyHigh(left, right) == product >> 63 ? (Number) product : onIntegers(left, right);
        }
        if (this == MIN || this == MAX) {
            return this == MIN ? Math.min(left, right) : Math.max(left, right);
        }
        if (right == 0 || !isExactDouble(left) || !isExactDouble(right)) {
            return onIntegers(left, right);
        }
        return this == REMAINDER ? (Number) (left % right) : Numerics.ofDouble((double) left / (double) right);
    }

    private static boolean isExactDouble(long value) {
        return Math.abs((double) value) < Numbers.EXACT_DOUBLE_BOUND;
    }

    private Number onFractions(Number first, Number second) {
        double left = toDouble(first);
        double right = toDouble(second);
        if (this == ADD || this == SUBTRACT || this == MULTIPLY) {
            return Numerics.ofDouble(this == MULTIPLY ? left * right : this == ADD ? left + right : left - right);
        }
        if (this == MIN || this == MAX) {
            return (left < right) == (this == MIN) ? first : second;
        }
        if (right == 0) {
            throw divisionByZero(first);
        }
        return Numerics.ofDouble(this == DIVIDE ? left / right : left % right);
    }

    private static double toDouble(Number number) {
        return number instanceof Double fraction ? fraction : number.doubleValue();
    }

    private Number onIntegers(Number first, Number second) {
        BigInteger left = toBigInteger(first);
        BigInteger right = toBigInteger(second);
        if (right.signum() == 0 && (this == DIVIDE || this == REMAINDER)) {
            throw divisionByZero(first);
        }
        return switch (this) {
            case ADD -> Numerics.of(left.add(right));
            case SUBTRACT -> Numerics.of(left.subtract(right));
            case MULTIPLY -> Numerics.of(left.multiply(right));
            case DIVIDE -> divide(left, right);
            case REMAINDER -> Numerics.of(left.remainder(right));
            case MIN -> Numerics.of(left.min(right));
            case MAX -> Numerics.of(left.max(right));
        };
    }

    private static Number divide(BigInteger left, BigInteger right) {
        BigInteger[] division = left.divideAndRemainder(right);
        if (division[1].signum() == 0) {
            return Numerics.of(division[0]);
        }
        return Numerics.ofDouble(new BigDecimal(left).divide(new BigDecimal(right), QUOTIENT_DIGITS).doubleValue());
    }

    private static BigInteger toBigInteger(Number whole) {
        return whole instanceof BigInteger big ? big : BigInteger.valueOf(whole.longValue());
    }

    private static JsonLogicException divisionByZero(Number dividend) {
        return Numerics.notANumber("cannot divide " + Numbers.text(dividend) + " by zero");
    }
}
