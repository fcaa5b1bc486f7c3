package dev.darc.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** One run of the command, in this JVM. */
record Session(int status, String out, String err) {
  static Session of(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            new Terminal(new PrintWriter(out), new PrintWriter(err), Terminal.Audience.PROGRAM),
            Stream.of(args).map(String::valueOf).toArray(String[]::new));
    return new Session(
        status, out.toString().replace(System.lineSeparator(), "\n"), err.toString());
  }
}
