package dev.darc.label;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class LabelTest {
  @Provide
  Arbitrary<Label> labels() {
    return Combinators.combine(
            Arbitraries.of(Levels.DEFAULT.names()),
            Arbitraries.of("hr", "legal", "eu").set(),
            Arbitraries.of(true, false))
        .as(
            (level, compartments, untrusted) -> {
              Label label = Levels.DEFAULT.label(level).in(compartments.toArray(String[]::new));
              return untrusted ? label.untrusted() : label;
            });
  }

  @Property(seed = "1")
  void labelsFormALattice(
      @ForAll("labels") Label a, @ForAll("labels") Label b, @ForAll("labels") Label c) {
    assertThat(a.join(b)).isEqualTo(b.join(a));
    assertThat(a.meet(b)).isEqualTo(b.meet(a));
    assertThat(a.join(b).join(c)).isEqualTo(a.join(b.join(c)));
    assertThat(a.meet(b).meet(c)).isEqualTo(a.meet(b.meet(c)));
    assertThat(
            List.of(
                a.join(a),
                a.meet(a),
                a.join(a.meet(b)),
                a.meet(a.join(b)),
                a.join(Levels.DEFAULT.lowest())))
        .containsOnly(a);
  }

  @Property(seed = "1")
  void theJoinIsTheLeastLabelThatCoversBoth(
      @ForAll("labels") Label a, @ForAll("labels") Label b, @ForAll("labels") Label c) {
    assertThat(c.covers(a.join(b))).isEqualTo(c.covers(a) && c.covers(b));
    assertThat(a.join(b).fits(c)).isEqualTo(a.fits(c) && b.fits(c));
    assertThat(a.join(b).isUntrusted()).isEqualTo(a.isUntrusted() || b.isUntrusted());
  }

  @Property(seed = "1", tries = 100)
  void aLabelIsReadBackAsItWasWritten(@ForAll("labels") Label label) {
    assertThat(Levels.DEFAULT.read(label.toJson())).isEqualTo(label).hasSameHashCodeAs(label);
  }
}
