package com.example.notes;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.models.PartitionKeyBuilder;
import io.orrery.junit.Orrery;
import io.orrery.junit.WithOrrery;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@WithOrrery
@SpringBootTest(properties = {"cosmos.endpoint=${orrery.endpoint}", "cosmos.key=${orrery.key}"})
class NotesApplicationTest {
  @Autowired Notes notes;

  @Test
  void aNoteIsReadByItsWholeKey(Orrery orrery) {
    var key = new PartitionKeyBuilder().add("acme").add("bo").build();

    orrery
        .measure(
            () -> assertThat(notes.findById("2", key)).map(Note::text).hasValue("Test rockets"))
        .assertChargeUnder(2);
  }

  @Test
  void aTenantsNotesAreFoundByPrefixAfterASplit(Orrery orrery) {
    orrery.split("notebook/notes", 0);

    orrery
        .measure(
            () -> {
              assertThat(notes.findByTenantId("acme"))
                  .map(Note::id)
                  .containsExactlyInAnyOrder("1", "2");
              assertThat(notes.findByTenantIdAndUserId("acme", "ann")).hasSize(1);
            })
        .assertNoFanOut();
  }
}
