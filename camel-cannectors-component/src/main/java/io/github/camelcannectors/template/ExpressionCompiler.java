package io.github.camelcannectors.template;

import io.github.camelcannectors.error.CannectorsException;
import io.github.camelcannectors.error.FatalException;
import io.github.camelcannectors.error.Limits;
import io.github.camelcannectors.value.Calculator;
import io.github.camelcannectors.value.Text;
import io.github.camelcannectors.value.Values;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns expressions into closures. */
final class ExpressionCompiler {
    private interface ArgumentEvaluator {
        Arguments evaluate(Rendering rendering);
    }

    private final Source source;
    private final Set<String> localNames;
    private final Usage usage;
    private int depth;
    private int deepest = 1;

    ExpressionCompiler(Source source, Set<String> localNames, Usage usage) {
        this.source = source;
        this.localNames = localNames;
        this.usage = usage;
    }

    /** The greatest nesting of blocks and expressions together. */
    int deepest() {
        return deepest;
    }

    Evaluator compile(Expr expression) {
        if (expression instanceof Expr.Parenthesized group) {
            return compile(group.inner());
        }
        // The parser counts brackets. A long chain of keys or filters shows its depth only here.
        if (depth++ > Limits.CODE_DEPTH) {
            throw expression.span().fault(Bounds.NESTED_TOO_DEEPLY);
        }
        deepest = Math.max(deepest, depth + usage.blockDepth());
        Evaluator compiled = dispatch(expression);
        depth--;
        return compiled;
    }

    private Evaluator dispatch(Expr expression) {
        if (expression instanceof Expr.Literal literal) {
            Object value = literal.value();
            return rendering -> value;
        } else if (expression instanceof Expr.Name name) {
            return name(name);
        } else if (expression instanceof Expr.Member member) {
            return member(member);
        } else if (expression instanceof Expr.Index index) {
            return index(index);
        } else if (expression instanceof Expr.Slice slice) {
            return slice(slice);
        } else if (expression instanceof Expr.ListOf list) {
            Evaluator[] elements = compileAll(list.elements());
            return rendering -> new MadeList(Arrays.asList(evaluateAll(elements, rendering)));
        } else if (expression instanceof Expr.ObjectOf object) {
            return object(object);
        } else if (expression instanceof Expr.Call call) {
            return call.callee() instanceof Expr.Member method ? methodCall(method, call) : call(call);
        } else if (expression instanceof Expr.Filtered filtered) {
            return filter(filtered);
        } else if (expression instanceof Expr.Tested tested) {
            return test(tested);
        } else if (expression instanceof Expr.Not not) {
            Evaluator operand = compile(not.operand());
            return rendering -> !Values.isTruthy(operand.evaluate(rendering));
        } else if (expression instanceof Expr.Signed signed) {
            return signed(signed);
        } else if (expression instanceof Expr.Operation operation) {
            return operation(operation);
        } else if (expression instanceof Expr.And and) {
            return and(and);
        } else if (expression instanceof Expr.Or or) {
            return or(or);
        }
        return conditional((Expr.Conditional) expression);
    }

    private Evaluator name(Expr.Name expression) {
        String name = expression.name();
        usage.read(name);
        if (!localNames.contains(name)) {
            return rendering -> present(rendering.variable(name), expression, rendering);
        }
        return rendering -> {
            Object local = rendering.scope().find(name);
            return local != Access.MISSING ? local : present(rendering.variable(name), expression, rendering);
        };
    }

    private Evaluator member(Expr.Member member) {
        String key = member.key();
        if (member.target() instanceof Expr.Name variable) {
            usage.read(variable.name(), key);
        }
        Evaluator target = compile(member.target());
        return rendering ->
                present(Access.member(parent(target, member.target(), member, rendering), key), member, rendering);
    }

    private Evaluator index(Expr.Index index) {
        if (index.target() instanceof Expr.Name variable
                && index.key() instanceof Expr.Literal literal
                && literal.value() instanceof String name) {
            usage.read(variable.name(), name);
        }
        Evaluator target = compile(index.target());
        Evaluator key = compile(index.key());
        return rendering -> {
            Object parent = parent(target, index.target(), index, rendering);
            return present(Access.index(parent, key.evaluate(rendering)), index, rendering);
        };
    }

    private Evaluator slice(Expr.Slice slice) {
        Evaluator target = compile(slice.target());
        Evaluator from = compile(slice.from());
        Evaluator to = compile(slice.to());
        return rendering -> Access.slice(
                parent(target, slice.target(), slice, rendering), from.evaluate(rendering), to.evaluate(rendering));
    }

    private Object parent(Evaluator target, Expr written, Expr whole, Rendering rendering) {
        Object parent = target.evaluate(rendering);
        if (parent == null) {
            throw new CannectorsException(
                    "cannot read " + quote(whole) + ", since " + quote(written) + " is null or missing");
        }
        return parent;
    }

    private @Nullable Object present(@Nullable Object value, Expr written, Rendering rendering) {
        if (value != Access.MISSING) {
            return value;
        }
        if (rendering.isStrict()) {
            throw new CannectorsException(quote(written) + " is undefined; " + advice(written));
        }
        return null;
    }

    private static String advice(Expr undefined) {
        if (!(undefined instanceof Expr.Name variable)) {
            return "if it is optional, use | default(...) or test it with \"is defined\"";
        }
        boolean meantNull = variable.name().equals("none") || variable.name().equals("null");
        return meantNull ? "write None" : "a field is written as in record." + variable.name();
    }

    String quote(Expr expression) {
        return Text.quote(source.text()
                .substring(expression.span().start(), expression.span().end()));
    }

    private Evaluator object(Expr.ObjectOf literal) {
        Evaluator[] keys = compileAll(literal.keys());
        Evaluator[] values = compileAll(literal.values());
        return rendering -> {
            MadeObject object = new MadeObject();
            for (int index = 0; index < keys.length; index++) {
                object.put(Operands.text(keys[index].evaluate(rendering)), values[index].evaluate(rendering));
            }
            return object;
        };
    }

    private Evaluator call(Expr.Call call) {
        Evaluator callee = compile(call.callee());
        ArgumentEvaluator arguments = arguments(call.arguments());
        return rendering -> {
            if (callee.evaluate(rendering) instanceof Callable function) {
                return function.call(arguments.evaluate(rendering));
            }
            throw new CannectorsException(quote(call.callee()) + " is not a function or a macro");
        };
    }

    private Evaluator methodCall(Expr.Member member, Expr.Call call) {
        Evaluator target = compile(member.target());
        ArgumentEvaluator arguments = arguments(call.arguments());
        Method method = Method.named(member.key());
        return rendering ->
                method.call(parent(target, member.target(), call, rendering), arguments.evaluate(rendering));
    }

    private Evaluator filter(Expr.Filtered filtered) {
        Evaluator input = compile(filtered.input());
        boolean rescues = Filters.isDefault(filtered.name()) && !(filtered.input() instanceof Expr.Filtered);
        return apply(Filters.named(filtered.name()), rescues ? nullOnFailure(input) : input, filtered.arguments());
    }

    private Evaluator test(Expr.Tested tested) {
        Evaluator input = compile(tested.input());
        boolean rescues = tested.name().equals("defined") || tested.name().equals("undefined");
        return apply(Tests.named(tested.name()), rescues ? nullOnFailure(input) : input, tested.arguments());
    }

    private Evaluator apply(Builtin builtin, Evaluator input, Expr.ArgumentList written) {
        ArgumentEvaluator arguments = arguments(written);
        return rendering -> builtin.apply(input.evaluate(rendering), arguments.evaluate(rendering));
    }

    private static Evaluator nullOnFailure(Evaluator input) {
        return rendering -> {
            try {
                return input.evaluate(rendering);
            } catch (FatalException fatal) {
                throw fatal;
            } catch (CannectorsException failure) {
                return null;
            }
        };
    }

    private ArgumentEvaluator arguments(Expr.ArgumentList written) {
        if (written.isLiteral() && written.named().isEmpty()) {
            Object[] values = written.positional().stream()
                    .map(value -> ((Expr.Literal) value).value())
                    .toArray();
            Arguments constant = new Arguments(values, Map.of());
            return rendering -> constant;
        }
        Evaluator[] positional = compileAll(written.positional());
        List<String> names = List.copyOf(written.named().keySet());
        Evaluator[] named = compileAll(List.copyOf(written.named().values()));
        return rendering -> {
            @Nullable Object[] values = evaluateAll(positional, rendering);
            Map<String, @Nullable Object> byName = named.length == 0 ? Map.of() : new LinkedHashMap<>();
            for (int index = 0; index < named.length; index++) {
                byName.put(names.get(index), named[index].evaluate(rendering));
            }
            return new Arguments(values, byName);
        };
    }

    private Evaluator signed(Expr.Signed signed) {
        Evaluator operand = compile(signed.operand());
        return rendering -> {
            Object value = operand.evaluate(rendering);
            if (value instanceof Number number) {
                return signed.negative() ? Calculator.negate(number) : number;
            }
            throw new CannectorsException(quote(signed) + " needs a number, not " + Operands.kind(value));
        };
    }

    private Evaluator operation(Expr.Operation operation) {
        Evaluator[] operands = compileAll(operation.operands());
        Operator[] operators = operation.operators().toArray(new Operator[0]);
        if (operators[0] == Operator.TIMES
                && operation.operands().get(0) instanceof Expr.Literal literal
                && literal.value() instanceof String) {
            operators[0] = Operator.REPEAT;
        }
        return rendering -> {
            Object value = operands[0].evaluate(rendering);
            for (int index = 0; index < operators.length; index++) {
                value = operators[index].apply(value, operands[index + 1].evaluate(rendering));
            }
            return value;
        };
    }

    private Evaluator and(Expr.And and) {
        Evaluator[] operands = compileAll(and.operands());
        return rendering -> {
            for (Evaluator operand : operands) {
                if (!Values.isTruthy(operand.evaluate(rendering))) {
                    return false;
                }
            }
            return true;
        };
    }

    /** A boolean, unless a string or number is written last as the value to fall back on. */
    private Evaluator or(Expr.Or or) {
        Evaluator[] operands = compileAll(or.operands());
        Object fallback = or.operands().get(operands.length - 1) instanceof Expr.Literal last ? last.value() : null;
        boolean givesValue = fallback instanceof String || fallback instanceof Number;
        return rendering -> {
            for (Evaluator operand : operands) {
                Object value = operand.evaluate(rendering);
                if (Values.isTruthy(value)) {
                    return givesValue ? value : true;
                }
            }
            return givesValue ? fallback : false;
        };
    }

    private Evaluator conditional(Expr.Conditional conditional) {
        Evaluator test = compile(conditional.test());
        Evaluator then = compile(conditional.then());
        Expr written = conditional.otherwise();
        Evaluator otherwise = written == null ? rendering -> null : compile(written);
        return rendering -> (Values.isTruthy(test.evaluate(rendering)) ? then : otherwise).evaluate(rendering);
    }

    private Evaluator[] compileAll(List<Expr> expressions) {
        Evaluator[] compiled = new Evaluator[expressions.size()];
        for (int index = 0; index < compiled.length; index++) {
            compiled[index] = compile(expressions.get(index));
        }
        return compiled;
    }

    private static @Nullable Object[] evaluateAll(Evaluator[] expressions, Rendering rendering) {
        @Nullable Object[] values = new Object[expressions.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = expressions[index].evaluate(rendering);
        }
        return values;
    }
}
