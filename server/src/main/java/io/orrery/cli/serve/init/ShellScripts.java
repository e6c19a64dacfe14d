package io.orrery.cli.serve.init;

import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.Converters;
import io.orrery.client.ClientException;
import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.KeyDefinition;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the part of Cosmos DB Shell that scripts of initial data use. */
final class ShellScripts {
  private static final String DATABASE = "database";
  private static final String CONTAINER = "container";

  private final OrreryClient client;

  /** The current database and container, which carry over from file to file. */
  private final List<String> place = new ArrayList<>();

  ShellScripts(OrreryClient client) {
    this.client = client;
  }

  void run(Path script) throws IOException {
    String text;
    try {
      text = Files.readString(script);
    } catch (CharacterCodingException e) {
      throw new CommandException("%s is not UTF-8 text. Save it as that.", script);
    }
    for (ShellCommand command : ShellCommand.parse(script.toString(), text)) {
      try {
        run(command);
      } catch (IllegalArgumentException | RequestException | ClientException e) {
        throw new CommandException("%s: %s", command.location(), String.valueOf(e.getMessage()));
      }
    }
  }

  private void run(ShellCommand command) {
    switch (command.name()) {
      case "mkdb" -> makeDatabase(command);
      case "mkcon" -> makeContainer(command);
      case "mkitem" -> makeItems(command);
      case "cd" -> move(command);
      case "query" -> query(command);
      case "echo", "ls" -> {} // They only print.
      default ->
          throw new IllegalArgumentException(
              "Orrery runs mkdb, mkcon, mkitem, cd and query, but not " + command.name() + ".");
    }
  }

  private void makeDatabase(ShellCommand command) {
    command.require(1, 1);
    client.createDatabase(command.words().get(0), new Headers());
  }

  private void makeContainer(ShellCommand command) {
    command.require(2, 3, DATABASE);
    List<String> words = command.words();
    JsonObject.Builder definition =
        JsonObject.builder().put("partitionKey", Converters.keyDefinition(words.get(1)).toJson());
    if (words.size() == 3) {
      JsonArray paths = JsonArray.ofStrings(List.of(words.get(2).split(",", -1)));
      JsonArray keys = JsonArray.of(JsonObject.of("paths", paths));
      definition.put("uniqueKeyPolicy", JsonObject.of("uniqueKeys", keys));
    }
    client
        .container(new ContainerName(named(command, DATABASE, 0), words.get(0)))
        .create(definition.build(), new Headers());
  }

  private void makeItems(ShellCommand command) {
    command.require(1, 1, DATABASE, CONTAINER);
    ContainerClient container = containerOf(command);
    KeyDefinition key =
        KeyDefinition.fromJson(container.definition().object("partitionKey").orElseThrow());
    JsonValue given = Json.parse(command.words().get(0));
    for (JsonValue item : given instanceof JsonArray array ? array.elements() : List.of(given)) {
      if (!(item instanceof JsonObject object)) {
        throw new IllegalArgumentException("An item must be a JSON object.");
      }
      var exempt = new Headers().set(Header.SKIP_BUDGET, "true");
      OrreryClient.await(container.upsertItem(key.keyOf(object), object, exempt)).orThrow();
    }
  }

  /** Nobody sees its results, but a query that fails should stop the script. */
  private void query(ShellCommand command) {
    command.require(1, 1, DATABASE, CONTAINER);
    containerOf(command).query(command.words().get(0), new Headers()).forEach(Reply::orThrow);
  }

  private void move(ShellCommand command) {
    command.require(0, 1);
    String path = command.words().isEmpty() ? "/" : command.words().get(0);
    if (path.startsWith("/")) {
      place.clear();
    }
    for (String step : path.split("/", -1)) {
      if (step.equals("..") && !place.isEmpty()) {
        place.remove(place.size() - 1);
      } else if (!step.isEmpty() && !step.equals("..")) {
        place.add(step);
      }
    }
    if (place.size() > 2) {
      throw new IllegalArgumentException("There is no /" + String.join("/", place) + ".");
    }
  }

  private ContainerClient containerOf(ShellCommand command) {
    return client.container(
        new ContainerName(named(command, DATABASE, 0), named(command, CONTAINER, 1)));
  }

  private String named(ShellCommand command, String option, int depth) {
    String name =
        command.options().getOrDefault(option, depth < place.size() ? place.get(depth) : "");
    if (name.isEmpty()) {
      throw new IllegalArgumentException(
          "Name the %s with --%<s, or cd into it.".formatted(option));
    }
    return name;
  }
}
