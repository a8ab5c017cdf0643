package io.github.camelcannectors.jsonlogic;

import io.github.camelcannectors.value.Numbers;
import io.github.camelcannectors.value.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A format of {@code format_number}: literal text around one placeholder in Python's mini-language. */
final class NumberPattern {
    private static final int MAX_WIDTH = 1000;
    private static final int DEFAULT_PRECISION = 6;
    private static final int LEAST_FIXED_EXPONENT = -4;
    private static final char NO_TYPE = ' ';
    private static final String FRACTION_TYPES = "eEfFgG%";
    private static final String RADIX_TYPES = "boxX";
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "\\{0?(?::(?:(?<fill>[^{}])?(?<align>[<>^=]))?(?<sign>[-+ ])?(?<z>z)?(?<prefix>#)?(?<zero>0)?"
                    + "(?<width>\\d++)?(?<grouping>[,_])?(?:\\.(?<precision>\\d++))?(?<type>[dboxXeEfFgG%])?)?}");

    private final String before;
    private final String after;
    private final String fill;
    private final char align;
    private final String plus;
    private final boolean dropsMinusOfZero;
    private final String prefix;
    private final int width;
    private final String separator;
    private final int precision;
    private final char type;

    private NumberPattern(String before, Matcher spec, String after) {
        boolean zeroPadded = spec.group("zero") != null;
        this.before = before;
        this.after = after;
        fill = part(spec, "fill", zeroPadded ? "0" : " ");
        align = part(spec, "align", zeroPadded ? "=" : ">").charAt(0);
        plus = part(spec, "sign", "").replace("-", "");
        type = part(spec, "type", String.valueOf(NO_TYPE)).charAt(0);
        dropsMinusOfZero = spec.group("z") != null;
        prefix = spec.group("prefix") == null ? "" : "0" + type;
        width = size(spec, "width", 0);
        separator = part(spec, "grouping", "");
        precision = size(spec, "precision", DEFAULT_PRECISION);
        if (FRACTION_TYPES.indexOf(type) < 0 && (dropsMinusOfZero || spec.group("precision") != null)) {
            throw invalid(spec.group(), "a precision and z need one of the types e, f, g and %, as in {:.2f}");
        }
        if (hasRadix() ? separator.equals(",") : !prefix.isEmpty()) {
            throw invalid(spec.group(), "only the types b, o, x and X take #, and they group with _ alone");
        }
    }

    static NumberPattern of(@Nullable Object value) {
        String format = Coercion.text(value);
        StringBuilder before = new StringBuilder();
        StringBuilder after = new StringBuilder();
        Matcher spec = PLACEHOLDER.matcher(format).region(readLiteral(format, 0, before), format.length());
        if (!spec.lookingAt() || readLiteral(format, spec.end(), after) < format.length()) {
            throw invalid(format, "it needs exactly one placeholder, such as {} or {:,.2f}");
        }
        return new NumberPattern(before.toString(), spec, after.toString());
    }

    /** Copies text up to the first brace that is not doubled, and tells where that is. */
    private static int readLiteral(String format, int start, StringBuilder literal) {
        int index = start;
        while (index < format.length()) {
            char character = format.charAt(index);
            boolean isBrace = character == '{' || character == '}';
            if (isBrace && !format.startsWith(String.valueOf(character), index + 1)) {
                break;
            }
            literal.append(character);
            index += isBrace ? 2 : 1;
        }
        return index;
    }

    private static String part(Matcher spec, String name, String fallback) {
        return Objects.requireNonNullElse(spec.group(name), fallback);
    }

    private static int size(Matcher spec, String name, int fallback) {
        double size = spec.group(name) == null ? fallback : Double.parseDouble(spec.group(name));
        if (size > MAX_WIDTH) {
            throw invalid(spec.group(), "the " + name + " is above the limit of " + MAX_WIDTH);
        }
        return (int) size;
    }

    private static JsonLogicException invalid(String format, String reason) {
        return JsonLogicException.invalidArguments(Text.quote(format) + " is no number format: " + reason);
    }

    private boolean hasRadix() {
        return RADIX_TYPES.indexOf(type) >= 0;
    }

    String format(Number number) {
        boolean negative = number.doubleValue() < 0;
        String magnitude = magnitude(negative ? Arithmetic.SUBTRACT.apply(0L, number) : number);
        if (negative && dropsMinusOfZero) {
            negative = magnitude.chars().anyMatch(digit -> digit >= '1' && digit <= '9');
        }
        String lead = (negative ? "-" : plus) + prefix;
        String body = separator.isEmpty() ? magnitude : grouped(magnitude, width - lead.length());
        int padding = Math.max(0, width - lead.length() - body.length());
        int left = align == '>' ? padding : align == '^' ? padding / 2 : 0;
        int inside = align == '=' ? padding : 0;
        return before
                + fill.repeat(left)
                + lead
                + fill.repeat(inside)
                + body
                + fill.repeat(padding - left - inside)
                + after;
    }

    private String magnitude(Number number) {
        String digits = switch (Character.toLowerCase(type)) {
            case 'd' -> whole(number, 10);
            case 'b' -> whole(number, 2);
            case 'o' -> whole(number, 8);
            case 'x' -> whole(number, 16);
            case 'f' -> Numerics.rounded(number, precision).toPlainString();
            case '%' -> Numerics.rounded(percentage(number), precision).toPlainString() + "%";
            case 'e' -> scientific(significant(number, precision + 1), precision);
            case 'g' -> general(number, Math.max(1, precision));
            default -> Numbers.text(number);
        };
        return Character.isUpperCase(type) ? digits.toUpperCase(Locale.ROOT) : digits;
    }

    private static Number percentage(Number number) {
        return number instanceof Double
                ? (Number) (number.doubleValue() * 100)
                : Arithmetic.MULTIPLY.apply(number, 100L);
    }

    private String whole(Number number, int radix) {
        if (number instanceof Double) {
            throw JsonLogicException.expected("a whole number for the type " + type, number);
        }
        return number instanceof BigInteger big ? big.toString(radix) : Long.toString(number.longValue(), radix);
    }

    private static BigDecimal significant(Number number, int digits) {
        return Numerics.exact(number)
                .round(new MathContext(digits, RoundingMode.HALF_EVEN))
                .stripTrailingZeros();
    }

    private static int exponent(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }

    private static String scientific(BigDecimal value, int decimals) {
        int exponent = exponent(value);
        String mantissa = value.movePointLeft(exponent)
                .setScale(decimals, RoundingMode.UNNECESSARY)
                .toPlainString();
        return mantissa + (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }

    private static String general(Number number, int digits) {
        BigDecimal value = significant(number, digits);
        boolean fixed = exponent(value) >= LEAST_FIXED_EXPONENT && exponent(value) < digits;
        return fixed ? value.toPlainString() : scientific(value, value.precision() - 1);
    }

    /** Groups the integer digits. Zeros that pad between the sign and the digits are grouped with them. */
    private String grouped(String magnitude, int wantedLength) {
        int groupSize = hasRadix() ? 4 : 3;
        int digits = hasRadix() ? magnitude.length() : Numerics.afterDigits(magnitude, 0);
        int wanted = align == '=' && fill.equals("0") ? wantedLength - (magnitude.length() - digits) : 0;
        int count = digits;
        while (count + (count - 1) / groupSize < wanted) {
            count++;
        }
        StringBuilder text = new StringBuilder();
        for (int left = count; left > 0; left--) {
            text.append(left > digits ? '0' : magnitude.charAt(digits - left));
            if (left > 1 && (left - 1) % groupSize == 0) {
                text.append(separator);
            }
        }
        return text.append(magnitude, digits, magnitude.length()).toString();
    }
}
