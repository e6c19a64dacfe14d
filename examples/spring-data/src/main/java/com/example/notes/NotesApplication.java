package com.example.notes;

import java.util.List;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Saves a few notes, and prints one tenant's. */
@SpringBootApplication
public class NotesApplication {
  public static void main(String[] args) {
    // Or the SDK asks the cloud's metadata address where it is running.
    System.setProperty("COSMOS.DISABLE_IMDS_ACCESS", "true");
    System.exit(SpringApplication.exit(SpringApplication.run(NotesApplication.class, args)));
  }

  @Bean
  CommandLineRunner tour(Notes notes) {
    return args -> {
      notes.saveAll(
          List.of(
              new Note("1", "acme", "ann", "Order anvils"),
              new Note("2", "acme", "bo", "Test rockets"),
              new Note("3", "globex", "cy", "Water the plants")));
      notes.findByTenantId("acme").forEach(System.out::println);
    };
  }
}
