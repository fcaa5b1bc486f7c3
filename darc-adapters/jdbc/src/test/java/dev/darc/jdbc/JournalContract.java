package dev.darc.jdbc;

import static dev.darc.jdbc.Appends.LIVE;
import static dev.darc.jdbc.Appends.NOW;
import static dev.darc.jdbc.Appends.first;
import static dev.darc.jdbc.Appends.head;
import static dev.darc.jdbc.Appends.numbers;
import static dev.darc.jdbc.Appends.put;
import static dev.darc.jdbc.Appends.reading;
import static dev.darc.jdbc.Appends.texts;
import static dev.darc.jdbc.Appends.with;
import static dev.darc.jdbc.Appends.withSnapshotAt;
import static dev.darc.jdbc.Appends.write;
import static dev.darc.jdbc.Appends.writing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.journal.Append;
import dev.darc.journal.Entry;
import dev.darc.journal.Hash;
import dev.darc.journal.Journal;
import dev.darc.journal.StreamHead;
import dev.darc.journal.StreamQuery;
import dev.darc.journal.StreamStatus;
import dev.darc.journal.Tail;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What every {@link Journal} promises. It uses that interface alone. */
abstract class JournalContract {
  @RegisterExtension final Store store;
  private Journal journal;

  JournalContract(Store store) {
    this.store = store;
  }

  @BeforeEach
  void open() {
    journal = store.open();
  }

  @Test
  void aStreamThatWasNeverWrittenIsEmpty() {
    assertThat(journal.tail("a", 0)).isEqualTo(new Tail(StreamHead.empty("a"), List.of()));
    assertThat(journal.read("a", 0, 10)).isEmpty();
    assertThat(names(StreamQuery.ALL)).isEmpty();
  }

  @Test
  void anotherNodeReadsBackTheExactBytes() {
    byte[] large = new byte[1_000_000];
    new Random(1).nextBytes(large);
    List<Entry> entries =
        List.of(
            Entry.of(1, large, Hash.sha256(large)),
            Entry.of(2, new byte[0], Hash.ZERO),
            Entry.of(3, new byte[] {0, '\'', '\\', -1}, Hash.sha256(new byte[1])));
    put(journal, new Append.Write(StreamHead.empty("a"), entries, 0, LIVE, List.of()));

    List<Entry> back = store.open().tail("a", 0).entries();

    assertThat(back).hasSize(3);
    for (int i = 0; i < 3; i++) {
      assertThat(back.get(i).position()).isEqualTo(i + 1);
      assertThat(back.get(i).hash()).isEqualTo(entries.get(i).hash());
      assertThat(Arrays.mismatch(back.get(i).bytes(), entries.get(i).bytes())).isEqualTo(-1);
    }
  }

  @Test
  void anyAsciiCanNameAStream() {
    List<String> names = List.of("\"q\"", "%", "'", "NULL", "a b", "a,b", "a\\b", "{?}");
    names.forEach(name -> put(journal, with(first(name, name), LIVE, name)));

    assertThat(names(StreamQuery.ALL)).isEqualTo(names);
    for (String name : names) {
      assertThat(texts(journal, name)).containsExactly(name);
      assertThat(names(StreamQuery.ALL.withTag(name))).containsExactly(name);
      assertThat(journal.append(writing(first(name, "again")))).isFalse();
    }
  }

  @Test
  void anAppendNeedsBothThePositionAndTheHash() {
    StreamHead head = put(journal, first("a", "1", "2"));

    for (StreamHead wrong :
        List.of(
            StreamHead.empty("a"),
            new StreamHead("a", 1, head.hash()),
            new StreamHead("a", 3, head.hash()),
            new StreamHead("a", 2, Hash.ZERO))) {
      assertThat(journal.append(writing(write(wrong, "x")))).isFalse();
      assertThat(journal.append(reading(wrong, first("b", "x")))).isFalse();
      assertThat(journal.append(reading(wrong))).isFalse();
    }
    assertThat(journal.find(StreamQuery.ALL, "", 10)).containsExactly(head);
    assertThat(journal.append(reading(head))).isTrue();
    assertThat(journal.append(writing())).isTrue();
  }

  @Test
  void theSameAppendIsNotMadeTwice() {
    Append append = writing(first("a", "1"));

    assertThat(journal.append(append)).isTrue();
    assertThat(journal.append(append)).isFalse();
    assertThat(texts(journal, "a")).containsExactly("1");
  }

  @Test
  void anAppendToSeveralStreamsIsAllOrNothing() {
    StreamHead b = put(journal, first("b", "1"));
    Append.Write a = with(first("a", "1"), LIVE, "tag");

    assertThat(journal.append(writing(a, first("b", "stale"), first("c", "1")))).isFalse();
    assertThat(names(StreamQuery.ALL)).containsExactly("b");
    assertThat(names(StreamQuery.ALL.withTag("tag"))).isEmpty();

    assertThat(journal.append(writing(a, write(b, "2"), first("c", "1")))).isTrue();
    assertThat(journal.find(StreamQuery.ALL, "", 10))
        .extracting(StreamHead::position)
        .containsExactly(1L, 2L, 1L);
  }

  @Test
  void theAbsenceOfAStreamIsACondition() {
    StreamHead a = first("a", "1").head();
    assertThat(journal.append(reading(StreamHead.empty("b"), first("a", "1")))).isTrue();
    assertThat(journal.append(reading(first("b", "1").head()))).isFalse();
    assertThat(names(StreamQuery.ALL)).containsExactly("a");

    put(store.open(), first("b", "1"));

    assertThat(journal.append(reading(StreamHead.empty("b"), write(a, "2")))).isFalse();
    assertThat(journal.append(reading(StreamHead.empty("b")))).isFalse();
  }

  @Test
  void aTailStartsAtTheReaderOrTheNewestSnapshot() {
    StreamHead head = put(journal, first("a", "1", "2"));
    assertThat(texts(journal.tail("a", 0).entries())).containsExactly("1", "2");
    head = put(journal, withSnapshotAt(write(head, "3", "4", "5"), 3));

    for (int after = 0; after <= 6; after++) {
      Tail tail = journal.tail("a", after);
      assertThat(tail.head()).isEqualTo(head);
      assertThat(texts(tail.entries())).containsExactly(numbers(Math.max(3, after + 1), 5));
    }
    assertThat(texts(journal, "a")).containsExactly(numbers(1, 5));
  }

  @Test
  void pagesOfALongStreamJoinUp() {
    StreamHead a = StreamHead.empty("a");
    StreamHead b = StreamHead.empty("b");
    for (int from = 1; from < 900; from += 100) {
      a = put(journal, write(a, numbers(from, from + 99)));
      b = put(journal, write(b, numbers(1, 30)));
    }

    for (int after = 0; after < 1000; after += 70) {
      assertThat(texts(journal.read("a", after, 70)))
          .containsExactly(numbers(after + 1, Math.min(900, after + 70)));
    }
    assertThat(texts(journal.tail("a", 0).entries())).containsExactly(numbers(1, 900));
    assertThat(journal.read("a", 0, 0)).isEmpty();
  }

  @Test
  void streamsArePagedInTheOrderOfTheirCharacters() {
    List<String> names = List.of("A", "B", "_", "a", "a-b", "a/B", "a/a", "a0", "ab", "~");
    for (int i = names.size() - 1; i >= 0; i--) {
      put(journal, with(first(names.get(i), "1"), new StreamStatus(NOW, true), "t"));
    }

    for (StreamQuery query :
        List.of(StreamQuery.ALL, StreamQuery.ALL.withTag("t"), StreamQuery.ALL.withWaiting())) {
      assertThat(names(query)).isEqualTo(names);
      assertThat(journal.find(query, "_", 3))
          .extracting(StreamHead::stream)
          .containsExactly("a", "a-b", "a/B");
      assertThat(journal.find(query, "~", 3)).isEmpty();
      assertThat(journal.find(query, "", 0)).isEmpty();
    }
  }

  @Test
  void everyPartOfAQueryMustHoldToTheMicrosecond() {
    Instant next = NOW.plusNanos(1000);
    put(journal, with(first("a", "1"), new StreamStatus(NOW, true), "x"));
    put(journal, with(first("b", "1"), new StreamStatus(next, true), "y"));
    assertThat(
            journal.append(
                new Append(next, List.of(with(first("c", "1"), LIVE, "x", "y")), List.of())))
        .isTrue();
    StreamQuery all = StreamQuery.ALL;

    assertThat(names(all.withWaiting())).containsExactly("a", "b");
    assertThat(names(all.withTag("x"))).containsExactly("a", "c");
    assertThat(names(all.withTag("y").withWaiting())).containsExactly("b");
    assertThat(names(all.withLiveAt(NOW))).containsExactly("b", "c");
    assertThat(names(all.withOverBy(NOW))).containsExactly("a");
    assertThat(names(all.withTag("x").withLiveAt(NOW))).containsExactly("c");
    assertThat(names(all.withWaiting().withOverBy(NOW.plusNanos(999)))).containsExactly("a");
    assertThat(names(all.withWrittenSince(NOW.plusNanos(1)))).containsExactly("c");
    assertThat(names(all.withWrittenSince(next))).containsExactly("c");
    assertThat(names(all.withWrittenSince(Instant.MIN).withOverBy(Instant.MAX))).hasSize(3);
  }

  @Test
  void aStatusIsReplacedAndTagsAddUp() {
    StreamHead head = put(journal, with(first("a", "1"), new StreamStatus(NOW, true), "x", "x"));
    head = put(journal, with(write(head, "2"), LIVE, "x", "y"));

    assertThat(names(StreamQuery.ALL.withWaiting())).isEmpty();
    assertThat(names(StreamQuery.ALL.withOverBy(NOW))).isEmpty();
    assertThat(journal.find(StreamQuery.ALL.withTag("x"), "", 10)).containsExactly(head);
    assertThat(journal.find(StreamQuery.ALL.withTag("y"), "", 10)).containsExactly(head);
  }

  @Test
  void aStreamIsFoundEachTimeThatItWaits() {
    StreamHead head = StreamHead.empty("a");
    for (int i = 0; i < 3; i++) {
      head = put(journal, with(write(head, "waits"), new StreamStatus(NOW, true)));
      assertThat(names(StreamQuery.ALL.withWaiting().withLiveAt(NOW))).isEmpty();
      assertThat(names(StreamQuery.ALL.withWaiting())).containsExactly("a");

      head = put(journal, with(write(head, "settled"), LIVE));
      assertThat(names(StreamQuery.ALL.withWaiting())).isEmpty();
    }
  }

  @Test
  void erasingKeepsDigestsAndHashesAndDropsTags() {
    Append.Write write = with(first("a", numbers(1, 700)), LIVE, "t");
    put(journal, write);
    put(journal, with(first("b", "kept"), LIVE, "t"));

    journal.erase("a", 10);
    journal.erase("a", 700);

    List<Entry> entries = store.open().read("a", 0, 1000);
    assertThat(entries).hasSize(700);
    for (int i = 0; i < 700; i++) {
      assertThat(entries.get(i).isErased()).isEqualTo(i < 699);
      assertThat(entries.get(i).digest()).isEqualTo(write.entries().get(i).digest());
      assertThat(entries.get(i).hash()).isEqualTo(write.entries().get(i).hash());
    }
    assertThat(names(StreamQuery.ALL.withTag("t"))).containsExactly("b");
    assertThat(texts(journal, "b")).containsExactly("kept");
    put(journal, write(write.head(), "more"));
  }

  @Test
  void pruningKeepsTheHeadAndDropsTags() {
    put(journal, with(first("b", "kept"), LIVE, "t"));
    StreamHead head = put(journal, with(first("a", numbers(1, 6000)), LIVE, "t"));

    journal.prune("a", 5999);
    assertThat(texts(journal, "a")).containsExactly("5999", "6000");
    journal.prune("a", Long.MAX_VALUE);

    assertThat(journal.tail("a", 0)).isEqualTo(new Tail(head, List.of()));
    assertThat(names(StreamQuery.ALL.withTag("t"))).containsExactly("b");
    put(store.open(), write(head, "more"));
    assertThat(texts(journal, "a")).containsExactly("more");
    assertThat(texts(journal, "b")).containsExactly("kept");
  }

  @Test
  void forgettingAnAbsentStreamCreatesNothing() {
    journal.erase("a", 5);
    journal.prune("b", 5);

    assertThat(names(StreamQuery.ALL)).isEmpty();
  }

  @Test
  void ofThoseWhoRaceToStartAStreamOneWins() throws Exception {
    List<Journal> nodes = List.of(journal, store.open());
    for (int round = 0; round < 20; round++) {
      String stream = "s" + round;

      List<Boolean> won =
          Race.of(6, lane -> nodes.get(lane % 2).append(writing(first(stream, "by " + lane))));

      assertThat(won).containsOnlyOnce(true);
      assertThat(texts(journal, stream)).containsExactly("by " + won.indexOf(true));
    }
  }

  @Test
  void twoWhoEachReadWhatTheOtherWritesNeverBothCommit() throws Exception {
    List<Journal> nodes = List.of(journal, store.open());
    int commits = 0;
    for (int round = 0; round < 120; round++) {
      List<StreamHead> heads = new ArrayList<>();
      for (String name : List.of("a" + round, "b" + round)) {
        heads.add(round % 2 == 0 ? StreamHead.empty(name) : put(journal, first(name, "1")));
      }
      int nodesInUse = round % 3 == 0 ? 1 : 2;

      List<Boolean> won =
          Race.of(
              2,
              lane ->
                  nodes
                      .get(lane % nodesInUse)
                      .append(reading(heads.get(1 - lane), write(heads.get(lane), "x"))));

      assertThat(won).contains(false);
      commits += Collections.frequency(won, true);
    }
    assertThat(commits).isPositive();
  }

  @Test
  void racingAppendsInEitherOrderLoseNothingAndDoNotDeadlock() throws Exception {
    List<Journal> nodes = List.of(journal, store.open());

    Race.of(
        6,
        lane -> {
          Journal node = nodes.get(lane % 2);
          for (int done = 0; done < 20; ) {
            Append.Write a = write(head(node, "a"), lane + "/" + done);
            Append.Write b = write(head(node, "b"), lane + "/" + done);
            done += node.append(lane < 3 ? writing(a, b) : writing(b, a)) ? 1 : 0;
          }
          return lane;
        });

    assertThat(texts(journal, "a"))
        .hasSize(120)
        .doesNotHaveDuplicates()
        .isEqualTo(texts(journal, "b"));
  }

  @Test
  void aTailIsOfOneInstant() throws Exception {
    Future<StreamHead> writer =
        Race.start(
            () -> {
              StreamHead head = StreamHead.empty("a");
              for (int i = 0; i < 150; i++) {
                head =
                    put(journal, withSnapshotAt(write(head, numbers(1, 5)), head.position() + 1));
              }
              return head;
            });
    Journal reader = store.open();

    do {
      Tail tail = reader.tail("a", 0);
      long last = tail.head().position();
      assertThat(tail.entries().stream().map(Entry::position))
          .containsExactlyElementsOf(
              LongStream.rangeClosed(Math.max(1, last - 4), last).boxed().toList());
    } while (!writer.isDone());
    assertThat(writer.get().position()).isEqualTo(750);
  }

  @Test
  void anInterruptedCallerIsToldTheTruthAndStaysInterrupted() throws Exception {
    List<StreamHead> told =
        Race.of(
            8,
            lane -> {
              StreamHead head = StreamHead.empty("s" + lane);
              for (int i = 0; i < 20; i++) {
                Thread.currentThread().interrupt();
                head = put(journal, write(head, "x"));
                assertThat(journal.append(reading(head))).isTrue();
                assertThat(Thread.interrupted()).isTrue();
              }
              return head;
            });

    assertThat(journal.find(StreamQuery.ALL, "", 10)).isEqualTo(told);
  }

  private List<String> names(StreamQuery query) {
    return journal.find(query, "", 100).stream().map(StreamHead::stream).toList();
  }
}
