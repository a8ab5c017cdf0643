package io.github.camelcannectors.template;

import io.github.camelcannectors.error.Limits;
import io.github.camelcannectors.template.Expr.ArgumentList;
import io.github.camelcannectors.template.Expr.Span;
import io.github.camelcannectors.value.Calculator;
import io.github.camelcannectors.value.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses the expressions of one tag. The methods go from the loosest operator to the tightest. */
final class ExpressionParser {
    private static final Set<String> KEYWORDS = Set.of("and", "or", "not", "in", "is", "if", "else");
    private static final Set<String> SYMBOL_TESTS = Set.of("==", "!=", "<", "<=", ">", ">=");

    private final Tokens tokens;
    private int depth;

    /** Counted apart from brackets, so that {@code 1 + (...)} is one level, not two. */
    private int openOperators;

    ExpressionParser(Tokens tokens) {
        this.tokens = tokens;
    }

    Expr expression() {
        enter();
        Expr value = disjunction();
        if (tokens.accept("if")) {
            Expr test = disjunction();
            Expr otherwise = tokens.accept("else") ? expression() : null;
            value = new Expr.Conditional(from(value), test, value, otherwise);
        }
        depth--;
        return value;
    }

    /** An expression that leaves a following {@code if} to the caller. */
    Expr disjunction() {
        List<Expr> operands = new ArrayList<>();
        do {
            operands.add(conjunction());
        } while (tokens.accept("or"));
        return operands.size() == 1 ? operands.get(0) : new Expr.Or(from(operands.get(0)), operands);
    }

    private Expr conjunction() {
        List<Expr> operands = new ArrayList<>();
        do {
            operands.add(negation());
        } while (tokens.accept("and"));
        return operands.size() == 1 ? operands.get(0) : new Expr.And(from(operands.get(0)), operands);
    }

    private Expr negation() {
        int start = tokens.peek().start();
        if (!tokens.accept("not")) {
            return operation(Operator.Level.EQUALITY);
        }
        enter();
        Expr operand = negation();
        depth--;
        return new Expr.Not(from(start), operand);
    }

    /** All operators of the level and of the tighter ones. It climbs, so that a plain operand takes little stack. */
    private Expr operation(Operator.Level loosest) {
        Expr value = filtered();
        while (true) {
            Operator operator = peekOperator();
            if (operator != null && operator.level().compareTo(loosest) >= 0) {
                value = run(value, operator.level());
            } else if (Operator.Level.TEST.compareTo(loosest) >= 0 && tokens.accept("is")) {
                value = test(value);
            } else {
                return value;
            }
        }
    }

    private Expr run(Expr first, Operator.Level level) {
        checkDepth(openOperators++);
        List<Operator> operators = new ArrayList<>();
        List<Expr> operands = new ArrayList<>(List.of(first));
        for (Operator next = peekOperator(); next != null && next.level() == level; next = peekOperator()) {
            tokens.accept("not");
            tokens.next();
            operators.add(next);
            operands.add(operation(level.tighter()));
        }
        openOperators--;
        return new Expr.Operation(from(first), operators, operands);
    }

    private @Nullable Operator peekOperator() {
        if (tokens.peek().is("not") && tokens.peek(1).is("in")) {
            return Operator.NOT_IN;
        }
        return tokens.peek().literal() == null ? Operator.of(tokens.peek().text()) : null;
    }

    private Expr test(Expr input) {
        boolean negated = tokens.accept("not");
        String name = SYMBOL_TESTS.contains(tokens.peek().text())
                ? tokens.next().text()
                : tokens.expectName("the name of a test");
        ArgumentList arguments = ArgumentList.NONE;
        if (tokens.peek().is("(") && !name.equals("in")) {
            arguments = arguments();
        } else if (startsOperand(tokens.peek())) {
            arguments = new ArgumentList(List.of(operation(Operator.Level.SUM)), Map.of());
        }
        Expr test = new Expr.Tested(from(input), input, name, arguments);
        return negated ? new Expr.Not(test.span(), test) : test;
    }

    private static boolean startsOperand(Token token) {
        return switch (token.kind()) {
            case LITERAL -> true;
            case NAME -> !KEYWORDS.contains(token.text());
            case SYMBOL -> "([{-".contains(token.text());
            case KEY, END -> false;
        };
    }

    private Expr filtered() {
        Expr value = signed();
        return tokens.accept("|") ? filters(value) : value;
    }

    /** One or more filters, with bars between them. */
    Expr filters(Expr input) {
        Expr value = input;
        do {
            String name = tokens.expectName("the name of a filter");
            ArgumentList arguments = tokens.peek().is("(") ? arguments() : ArgumentList.NONE;
            value = new Expr.Filtered(from(input), value, name, arguments);
        } while (tokens.accept("|"));
        return value;
    }

    private Expr signed() {
        Token sign = tokens.peek();
        if (!tokens.accept("-") && !tokens.accept("+")) {
            return postfix();
        }
        enter();
        Expr operand = signed();
        depth--;
        if (sign.is("-") && operand instanceof Expr.Literal literal && literal.value() instanceof Number number) {
            return new Expr.Literal(from(sign.start()), Calculator.negate(number));
        }
        return new Expr.Signed(from(sign.start()), sign.is("-"), operand);
    }

    /** An operand with its keys, slices and calls. */
    Expr postfix() {
        Expr value = primary();
        while (true) {
            if (tokens.accept(".")) {
                Token key = tokens.next();
                if (key.kind() != Token.Kind.KEY) {
                    throw key.unexpected("a name after the dot");
                }
                value = new Expr.Member(from(value), value, key.text());
            } else if (tokens.accept("[")) {
                value = subscript(value);
            } else if (tokens.peek().is("(")) {
                ArgumentList arguments = arguments();
                value = new Expr.Call(from(value), value, arguments);
            } else {
                return value;
            }
        }
    }

    private Expr subscript(Expr target) {
        Expr open = new Expr.Literal(target.span(), null);
        Expr first = tokens.peek().is(":") ? open : expression();
        if (!tokens.accept(":")) {
            tokens.expect("]");
            return new Expr.Index(from(target), target, first);
        }
        Expr last = tokens.peek().is("]") || tokens.peek().is(":") ? open : expression();
        if (tokens.peek().is(":")) {
            throw tokens.peek().fault("a slice has no step", "to go backwards, use the reverse filter");
        }
        tokens.expect("]");
        return new Expr.Slice(from(target), target, first, last);
    }

    private ArgumentList arguments() {
        tokens.expect("(");
        List<Expr> positional = new ArrayList<>();
        Map<String, Expr> named = new LinkedHashMap<>();
        while (hasMember(")", positional.size() + named.size())) {
            Token first = tokens.peek();
            if (first.kind() == Token.Kind.NAME && tokens.peek(1).is("=")) {
                tokens.next();
                tokens.next();
                if (named.put(first.text(), expression()) != null) {
                    throw first.fault("the argument " + Text.quote(first.text()) + " is given twice", "");
                }
            } else if (named.isEmpty()) {
                positional.add(expression());
            } else {
                throw first.fault("an argument without a name must come before those with names", "");
            }
        }
        return new ArgumentList(positional, named);
    }

    /** Reads the comma before the next member, or the closing bracket. A last comma is allowed. */
    boolean hasMember(String close, int membersSoFar) {
        if (membersSoFar > 0 && !tokens.accept(",") && !tokens.peek().is(close)) {
            throw tokens.peek().unexpected("\",\" or " + Text.quote(close));
        }
        return !tokens.accept(close);
    }

    private Expr primary() {
        Token token = tokens.next();
        Span span = new Span(token.start(), token.end());
        if (token.kind() == Token.Kind.LITERAL) {
            return new Expr.Literal(span, token.literal());
        }
        if (token.kind() == Token.Kind.NAME && !KEYWORDS.contains(token.text())) {
            return switch (token.text()) {
                case "true", "True" -> new Expr.Literal(span, true);
                case "false", "False" -> new Expr.Literal(span, false);
                case "None", "nil" -> new Expr.Literal(span, null);
                default -> new Expr.Name(span, token.text());
            };
        }
        if (token.is("(")) {
            return parenthesized(token.start());
        }
        if (token.is("[")) {
            return list(token.start(), new ArrayList<>(), "]");
        }
        if (token.is("{")) {
            return object(token.start());
        }
        if (token.is(".")) {
            throw token.fault("expected a value, found \".\"", "a field is written as in record.name");
        }
        throw token.unexpected("a value");
    }

    private Expr parenthesized(int start) {
        List<Expr> elements = new ArrayList<>();
        if (!tokens.peek().is(")")) {
            elements.add(expression());
            if (tokens.accept(")")) {
                return new Expr.Parenthesized(from(start), elements.get(0));
            }
        }
        return list(start, elements, ")");
    }

    private Expr list(int start, List<Expr> elements, String close) {
        while (hasMember(close, elements.size())) {
            elements.add(expression());
        }
        return new Expr.ListOf(from(start), elements);
    }

    private Expr object(int start) {
        List<Expr> keys = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        while (hasMember("}", keys.size())) {
            keys.add(expression());
            tokens.expect(":");
            values.add(expression());
        }
        return new Expr.ObjectOf(from(start), keys, values);
    }

    private void enter() {
        checkDepth(depth++);
    }

    private void checkDepth(int levels) {
        if (levels > Limits.CODE_DEPTH) {
            throw tokens.peek().fault(Bounds.NESTED_TOO_DEEPLY, "");
        }
    }

    private Span from(Expr first) {
        return from(first.span().start());
    }

    private Span from(int start) {
        return new Span(start, tokens.consumed());
    }
}
