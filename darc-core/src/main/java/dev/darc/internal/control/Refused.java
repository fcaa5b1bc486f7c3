package dev.darc.internal.control;

import dev.darc.decision.Denial;
import dev.darc.internal.stream.Change;
import dev.darc.internal.stream.Note;
import dev.darc.internal.text.JsonWriter;
import java.util.function.Consumer;

/**
 * How refusals are recorded: by reason and rule, and without the explanation, which may quote a
 * value.
 */
public final class Refused {
  public static final String TYPE = "request-denied";

  private Refused() {}

  /**
   * A refusal that changes no state.
   *
   * @param request what was asked for, such as {@code delegate}
   * @param subject writes who asked, and of what
   */
  public static <S> Change<S> note(
      String request, Consumer<JsonWriter> subject, Denial denial, Mode mode) {
    return new Note<>(
        TYPE,
        out -> {
          subject.accept(out.name("request").value(request));
          writeVerdict(denial, mode, out);
        });
  }

  public static void writeVerdict(Denial denial, Mode mode, JsonWriter out) {
    out.name("reason").plain(denial.reason().name());
    if (!denial.rule().isEmpty()) {
      out.name("rule").value(denial.rule());
    }
    mode.write(out);
  }
}
