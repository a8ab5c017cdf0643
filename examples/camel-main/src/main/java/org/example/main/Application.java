package org.example.main;

import org.apache.camel.main.Main;

/** Camel finds the Java routes in this package, and the files in {@code camel/} on the class path. */
public final class Application {
    private Application() {}

    public static void main(String[] arguments) throws Exception {
        new Main(Application.class).run(arguments);
    }
}
