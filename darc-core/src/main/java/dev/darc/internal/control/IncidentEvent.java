package dev.darc.internal.control;

import dev.darc.incident.Compromise;
import dev.darc.internal.format.Field;
import dev.darc.internal.format.Times;
import dev.darc.internal.stream.Change;
import dev.darc.internal.text.JsonWriter;
import java.time.Instant;

/** The life of an incident, in the runtime's own stream. Its id is the position of its opening. */
public sealed interface IncidentEvent extends Change<Control> {
  /** Something is compromised. This raises the epoch. */
  record Opened(Compromise compromise, String operator, String reason) implements IncidentEvent {
    static Compromise readCompromise(Field json) {
      Compromise compromise =
          Compromise.of(
                  json.get("kind").string(Compromise.Kind::valueOf), json.get("name").string())
              .since(json.get("since").time());
      return json.flag("minimal") ? compromise.minimal() : compromise;
    }

    static void writeCompromise(Compromise compromise, JsonWriter out) {
      out.name("kind").value(compromise.kind().name()).name("name").value(compromise.name());
      out.name("since")
          .value(Times.toMicros(compromise.start()))
          .flag("minimal", compromise.isMinimal());
    }

    @Override
    public String type() {
      return "incident-opened";
    }

    @Override
    public void write(JsonWriter out) {
      writeCompromise(compromise, out.name("by").value(operator).name("reason").value(reason));
    }

    @Override
    public Control applyTo(Control control, long position, Instant time) {
      return control
          .revoking(position, control.revoked())
          .withIncidents(new Control.Incident(position, compromise), control.unannounced());
    }
  }

  /**
   * Its consequences are all recorded.
   *
   * @param external whether it quarantined items of the app's own stores
   */
  record Contained(long incident, boolean external) implements IncidentEvent {
    @Override
    public String type() {
      return "incident-contained";
    }

    @Override
    public void write(JsonWriter out) {
      out.name("incident").value(incident).flag("external", external);
    }

    @Override
    public Control applyTo(Control control, long position, Instant time) {
      return control.withIncidents(
          null, external ? control.unannounced().plus(incident) : control.unannounced());
    }
  }

  /** The app has been told of those items. */
  record Announced(long incident) implements IncidentEvent {
    @Override
    public String type() {
      return "incident-announced";
    }

    @Override
    public void write(JsonWriter out) {
      out.name("incident").value(incident);
    }

    @Override
    public Control applyTo(Control control, long position, Instant time) {
      return control.withIncidents(control.pending(), control.unannounced().minus(incident));
    }
  }
}
