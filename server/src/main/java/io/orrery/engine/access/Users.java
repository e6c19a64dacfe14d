package io.orrery.engine.access;

import io.orrery.model.Failure;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A database's users.
 *
 * @param nextSerial for the next user or permission; none is used twice
 */
public record Users(int nextSerial, Map<Integer, User> bySerial) {
  public static final Users NONE = new Users(1, Map.of());

  /** All of them are one stored record, which each change writes anew. */
  private static final int MAX_USERS_AND_PERMISSIONS = 20_000;

  public Optional<User> find(Predicate<User> test) {
    return bySerial.values().stream().filter(test).findAny();
  }

  /** With a user added, or put in place of the one with its serial. */
  public Users with(User user) {
    if (find(other -> other.serial() != user.serial() && other.name().equals(user.name()))
        .isPresent()) {
      throw Failure.CONFLICT.because("The user '%s' already exists.", user.name());
    }
    Map<Integer, User> next = new HashMap<>(bySerial);
    next.put(user.serial(), user);
    if (next.values().stream().mapToInt(each -> 1 + each.permissions().size()).sum()
        > MAX_USERS_AND_PERMISSIONS) {
      throw Failure.FORBIDDEN.because(
          "A database can have at most %d users and permissions in all.",
          MAX_USERS_AND_PERMISSIONS);
    }
    return new Users(nextSerial + 1, Map.copyOf(next));
  }

  public Users without(User user) {
    Map<Integer, User> next = new HashMap<>(bySerial);
    next.remove(user.serial());
    return new Users(nextSerial, Map.copyOf(next));
  }
}
