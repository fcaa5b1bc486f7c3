package dev.darc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedScenariosTest {
  private static Path shared(String name) {
    Path file = Path.of(System.getProperty("darc.shared", "absent"), name);
    assumeTrue(Files.exists(file), "the shared scenarios are not here");
    return file;
  }

  @Test
  void everyRecordedAirlineCallGetsItsVerdict() {
    assertThat(
            Session.of(
                "test",
                shared("scenarios/airline-policy.yaml"),
                shared("data/airline/scenarios.json")))
        .isEqualTo(new Session(0, "100 passed, 0 failed\n", ""));
  }

  @Test
  void theAirlinePolicyHasNoFinding() {
    assertThat(Session.of("check", shared("scenarios/airline-policy.yaml")).out())
        .endsWith(" 0 findings\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"contracts.yaml", "labels.yaml", "memory.yaml"})
  void everyScenarioPasses(String name) {
    assertThat(Session.of("test", shared("scenarios/" + name)).out())
        .matches("[1-9]\\d* passed, 0 failed\n");
  }
}
