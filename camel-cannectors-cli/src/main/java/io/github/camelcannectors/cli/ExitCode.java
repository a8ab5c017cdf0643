package io.github.camelcannectors.cli;

/** What the process ends with. A single run that a signal stops ends with 128 plus the signal's number. */
final class ExitCode {
    static final int SUCCESS = 0;

    /** The file is refused, or a test fails. */
    static final int INVALID = 1;

    /** The file cannot be read or parsed. */
    static final int UNREADABLE = 2;

    /** The run fails, or the command line is wrong. */
    static final int FAILED = 3;

    private ExitCode() {}
}
