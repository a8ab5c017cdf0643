package io.github.camelcannectors.template;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.value.Conversions;
import io.github.camelcannectors.value.Numbers;
import io.github.camelcannectors.value.Text;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The method {@code format}, which follows Python's {@code str.format}. */
final class BraceFormat {
    private static final Pattern FIELD = Pattern.compile("\\{\\{|}}|\\{([^{}!:]*+)(?:!([rs]))?(?::([^{}]*+))?}|[{}]");
    private static final Pattern SPECIFICATION =
            Pattern.compile("(?:(?<fill>.)?(?<align>[<>^=]))?(?<sign>[-+ ])?(?<prefix>#)?(?<zeros>0)?(?<width>\\d{0,9})"
                    + "(?<grouping>[,_])?(?:\\.(?<precision>\\d{1,9}))?(?<type>[sdxXobfFeEgG%])?");
    private static final int GROUP_SIZE = 3;

    private final Arguments arguments;
    private int nextPosition;

    private BraceFormat(Arguments arguments) {
        this.arguments = arguments;
    }

    static String format(String pattern, Arguments arguments) {
        BraceFormat format = new BraceFormat(arguments);
        StringBuilder out = new StringBuilder();
        Matcher field = FIELD.matcher(pattern);
        while (field.find()) {
            field.appendReplacement(out, Matcher.quoteReplacement(format.replacement(field)));
            Bounds.checkLength(out.length());
        }
        return field.appendTail(out).toString();
    }

    private String replacement(Matcher field) {
        if (field.group(1) == null) {
            if (field.group().length() == 1) {
                throw new CannectorsException("the pattern of format has a single brace; write it twice");
            }
            return field.group().substring(1);
        }
        Object value = value(field.group(1));
        if (field.group(2) != null) {
            boolean quoted = field.group(2).equals("r") && Operands.asString(value) != null;
            value = quoted ? "'" + Operands.text(value) + "'" : Operands.text(value);
        }
        Matcher specification = SPECIFICATION.matcher(Objects.requireNonNullElse(field.group(3), ""));
        if (!specification.matches()) {
            throw new CannectorsException("format does not understand " + Text.quote(field.group()));
        }
        return value instanceof Number number ? number(number, specification) : text(value, specification);
    }

    private @Nullable Object value(String reference) {
        List<String> steps = Text.split(reference.replace('[', '.').replace("]", ""), ".");
        String first = steps.get(0).isEmpty() ? String.valueOf(nextPosition++) : steps.get(0);
        Object value =
                Access.member(Conversions.parseInt(first) == null ? arguments.named() : arguments.positional(), first);
        if (value != Access.MISSING) {
            value = Access.follow(value, steps.subList(1, steps.size()), Access.MISSING);
        }
        if (value == Access.MISSING) {
            throw new CannectorsException("format has no value for " + Text.quote("{" + reference + "}"));
        }
        return value;
    }

    private static String text(@Nullable Object value, Matcher specification) {
        String type = specification.group("type");
        if (type != null && !type.equals("s")) {
            throw new CannectorsException("format cannot write " + Operands.kind(value) + " with " + Text.quote(type));
        }
        String text = Operands.text(value);
        int precision = precision(specification);
        String cut =
                precision == Digits.NO_PRECISION ? text : Text.slice(text, 0, Math.min(precision, Text.length(text)));
        return align("", cut, specification, "<");
    }

    private static String number(Number number, Matcher specification) {
        int precision = precision(specification);
        char type = Objects.requireNonNullElse(
                        specification.group("type"), precision == Digits.NO_PRECISION ? "s" : "g")
                .charAt(0);
        String digits = switch (type) {
            case 's' -> Numbers.text(NumberFilters.abs(number));
            case '%' -> Digits.of(Arithmetic.multiply(number, 100L), 'f', precision) + "%";
            case 'g', 'G' -> Digits.of(number, type, precision == Digits.NO_PRECISION ? 6 : precision);
            default -> Digits.of(number, type, precision);
        };
        String positive =
                Objects.requireNonNullElse(specification.group("sign"), "").replace("-", "");
        String sign = Digits.isNegative(number, type) ? "-" : positive;
        String prefix =
                specification.group("prefix") != null && Digits.isIntegerVerb(type) ? Digits.radixPrefix(type) : "";
        String grouping = specification.group("grouping");
        String body = grouping == null ? digits : grouped(digits, grouping);
        return align(sign + prefix, body, specification, specification.group("zeros") == null ? ">" : "=");
    }

    private static int precision(Matcher specification) {
        String precision = specification.group("precision");
        return precision == null ? Digits.NO_PRECISION : Integer.parseInt(precision);
    }

    private static String grouped(String digits, String separator) {
        int wholeDigits = 0;
        while (wholeDigits < digits.length() && Character.isDigit(digits.charAt(wholeDigits))) {
            wholeDigits++;
        }
        StringBuilder out = new StringBuilder(digits);
        for (int position = wholeDigits - GROUP_SIZE; position > 0; position -= GROUP_SIZE) {
            out.insert(position, separator);
        }
        return out.toString();
    }

    private static String align(String sign, String body, Matcher specification, String usual) {
        String fill = Objects.requireNonNullElse(
                specification.group("fill"), specification.group("zeros") == null ? " " : "0");
        long shortfall = Strings.shortfall(sign + body, Integer.parseInt("0" + specification.group("width")));
        return switch (Objects.requireNonNullElse(specification.group("align"), usual)) {
            case "<" -> sign + body + Strings.repeat(fill, shortfall);
            case ">" -> Strings.repeat(fill, shortfall) + sign + body;
            case "^" ->
                Strings.repeat(fill, shortfall / 2) + sign + body + Strings.repeat(fill, shortfall - shortfall / 2);
            default -> sign + Strings.repeat(fill, shortfall) + body;
        };
    }
}
