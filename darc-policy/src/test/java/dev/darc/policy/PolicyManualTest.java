package dev.darc.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.json.Json;
import dev.darc.json.JsonLimits;
import dev.darc.json.JsonObject;
import dev.darc.policy.internal.document.YamlReader;
import dev.darc.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyManualTest {
  private static final Pattern YAML = Pattern.compile("```yaml\n(.*?)```", Pattern.DOTALL);

  @ParameterizedTest
  @ValueSource(strings = {"policy.md", "scenarios.md"})
  void everyExampleLoadsIsCleanPassesAndFitsTheEditorsSchema(String page) throws IOException {
    String text = Files.readString(Path.of(System.getProperty("darc.root"), "docs", page));
    Tool<JsonObject> editor =
        Tool.named("editor").schema(EditorSchemaTest.resource("policy.schema.json"));

    assertThat(YAML.matcher(text).results().map(block -> block.group(1)))
        .isNotEmpty()
        .allSatisfy(
            example -> {
              Policy policy = Policy.parse(page, example);
              Json written = YamlReader.read(example, JsonLimits.DEFAULT).get(0).json();
              assertThat(policy.check()).isEmpty();
              assertThat(policy.scenarios())
                  .flatMap(scenario -> scenario.run().failures())
                  .isEmpty();
              assertThat(editor.schemaViolation(written.asObject())).isEmpty();
            });
  }
}
