package io.github.camelcannectors.cli;

import picocli.CommandLine.Model.CommandSpec;

/** One verb of the command line. Its arguments are declared in code, since reading annotations slows every start. */
interface Command {
    /** Sets the name, the description and the arguments. */
    void declare(CommandSpec spec);

    /** Whether log events are printed without {@code --verbose}. */
    default boolean printsLog() {
        return true;
    }

    /** Gives the exit code. */
    int execute(Invocation invocation);
}
