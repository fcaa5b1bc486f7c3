package dev.darc.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Converts between Java objects and JSON text, with no coercion of one type to another. */
final class Mapping {
  private static final JsonMapper MAPPER =
      JsonMapper.builder(
              Parser.FACTORY.rebuild().disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS).build())
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .changeDefaultPropertyInclusion(
              unused -> JsonInclude.Value.construct(Include.NON_ABSENT, Include.ALWAYS))
          .addModule(
              new SimpleModule()
                  .addSerializer(Json.class, new Verbatim())
                  .addDeserializer(Json.class, new Tree<>(Json.class))
                  .addDeserializer(JsonObject.class, new Tree<>(JsonObject.class))
                  .addDeserializer(JsonArray.class, new Tree<>(JsonArray.class)))
          .build();

  private Mapping() {}

  static String write(@Nullable Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JacksonException e) {
      throw new JsonException(place(e), "the value has no JSON form", e);
    }
  }

  static Object read(String text, Type type) {
    try {
      Object value = MAPPER.readValue(text, MAPPER.constructType(type));
      if (value == null) {
        throw new JsonException("expected a value, but found null");
      }
      return value;
    } catch (InvalidDefinitionException e) {
      throw new JsonException(
          place(e),
          type.getTypeName() + " cannot be built from JSON: " + e.getOriginalMessage(),
          e);
    } catch (UnrecognizedPropertyException e) {
      throw new JsonException(place(e), Json.of(place(e).toString()) + " is not expected", e);
    } catch (JacksonException e) {
      String what =
          place(e).equals(Pointer.ROOT) ? "the value" : Json.of(place(e).toString()).toString();
      throw new JsonException(
          place(e), what + " is missing, or not of the expected type or range", e);
    }
  }

  private static Pointer place(JacksonException e) {
    return new Pointer(
        e.getPath().stream()
            .map(
                s ->
                    s.getPropertyName() != null
                        ? s.getPropertyName()
                        : String.valueOf(s.getIndex()))
            .toList());
  }

  private static final class Verbatim extends ValueSerializer<Json> {
    @Override
    public void serialize(Json value, JsonGenerator out, SerializationContext context) {
      out.writeRawValue(value.toString());
    }
  }

  private static final class Tree<T extends Json> extends ValueDeserializer<T> {
    private final Class<T> type;

    Tree(Class<T> type) {
      this.type = type;
    }

    @Override
    public T deserialize(JsonParser tokens, DeserializationContext context) {
      Json value = Parser.read(tokens, tokens.currentToken(), JsonLimits.NONE, 0);
      return type.isInstance(value)
          ? type.cast(value)
          : context.reportInputMismatch(type, "found %s", value.kind().phrase());
    }
  }
}
