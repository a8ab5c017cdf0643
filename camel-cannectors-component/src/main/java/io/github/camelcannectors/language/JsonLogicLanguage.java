package io.github.camelcannectors.language;

import io.github.camelcannectors.jsonlogic.JsonLogic;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.spi.annotations.Language;
import org.apache.camel.support.LanguageSupport;

/** The language {@code jsonlogic}. A rule is compiled when its route is built, so a bad one stops the start. */
@Language("jsonlogic")
public final class JsonLogicLanguage extends LanguageSupport {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final JsonLogic logic;

    public JsonLogicLanguage() {
        this(JsonLogic.standard());
    }

    /** With further operators or another clock. Bind it in the registry as {@code jsonlogic} to make routes use it. */
    public JsonLogicLanguage(JsonLogic logic) {
        this.logic = logic;
    }

    @Override
    public Predicate createPredicate(String expression) {
        return new JsonLogicExpression(logic.parsePredicate(source(expression)), expression);
    }

    @Override
    public Expression createExpression(String expression) {
        return new JsonLogicExpression(logic.parse(source(expression)), expression);
    }

    private String source(String expression) {
        String text = loadResource(expression);
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }
}
