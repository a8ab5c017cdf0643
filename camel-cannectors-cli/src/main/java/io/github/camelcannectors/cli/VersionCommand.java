package io.github.camelcannectors.cli;

import io.github.camelcannectors.error.CannectorsException;
import java.io.IOException;
import java.net.JarURLConnection;
import java.util.Objects;
import java.util.jar.Attributes;
import picocli.CommandLine.Model.CommandSpec;

/** Prints what the build wrote into the jar's manifest. */
final class VersionCommand implements Command {
    @Override
    public void declare(CommandSpec spec) {
        spec.name("version").usageMessage().description("Prints the version, the commit and the build date.");
    }

    @Override
    public int execute(Invocation invocation) {
        Attributes manifest = manifest();
        invocation.terminal().print("Version: " + entry(manifest, "Implementation-Version"));
        invocation.terminal().print("Commit: " + entry(manifest, "Build-Commit"));
        invocation.terminal().print("Build Date: " + entry(manifest, "Build-Date"));
        return ExitCode.SUCCESS;
    }

    private static String entry(Attributes manifest, String name) {
        return Objects.requireNonNullElse(manifest.getValue(name), "unknown");
    }

    private static Attributes manifest() {
        try {
            return Objects.requireNonNull(Main.class.getResource("Main.class")).openConnection()
                            instanceof JarURLConnection jar
                    ? jar.getMainAttributes()
                    : new Attributes();
        } catch (IOException e) {
            throw CannectorsException.io("cannot read the command's jar", e);
        }
    }
}
