package dev.darc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.darc.json.Json;
import dev.darc.json.Pointer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One run of the command, in this JVM. */
record Session(int status, String out, String err) {
  static Session of(Object... args) {
    return in(Map.of(), args);
  }

  static Session in(Map<String, String> variables, Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            new Terminal(new PrintWriter(out), new PrintWriter(err), Terminal.Audience.PROGRAM),
            new Environment(variables),
            Stream.of(args).map(String::valueOf).toArray(String[]::new));
    return new Session(
        status, out.toString().replace(System.lineSeparator(), "\n"), err.toString());
  }

  Json at(String pointer) {
    return Pointer.parse(pointer).find(Json.parse(out));
  }

  /** One member of each entry of a list in the report. */
  List<String> each(String list, String member) {
    return at(list).asList().stream().map(entry -> entry.get(member).asString()).toList();
  }

  void assertUnusable(String cause) {
    assertThat(status).as(err).isEqualTo(2);
    assertThat(out).isEmpty();
    assertThat(err).contains(cause).doesNotContain("Exception", "internal error", "\tat ");
  }

  void assertRefused(String reason) {
    assertThat(status).as(err).isEqualTo(1);
    assertThat(out).contains(reason);
  }

  @CanIgnoreReturnValue
  Session succeeded() {
    assertThat(status).as(out + err).isZero();
    return this;
  }
}
