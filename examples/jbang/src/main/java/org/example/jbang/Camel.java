package org.example.jbang;

import org.apache.camel.dsl.jbang.core.commands.CamelJBangMain;

/** What JBang runs for the {@code camel} command. */
public final class Camel {
    private Camel() {}

    public static void main(String[] arguments) {
        CamelJBangMain.run(arguments);
    }
}
