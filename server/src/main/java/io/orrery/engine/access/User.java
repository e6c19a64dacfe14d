package io.orrery.engine.access;

import io.orrery.engine.format.Stamp;
import io.orrery.model.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** A named holder of permissions. */
public record User(int serial, String name, Stamp stamp, List<Permission> permissions) {
  public Optional<Permission> permission(Predicate<Permission> test) {
    return permissions.stream().filter(test).findAny();
  }

  /** With a permission added, or put in place of the one with its serial. */
  public User with(Permission permission) {
    List<Permission> next = new ArrayList<>(without(permission).permissions);
    for (Permission other : next) {
      if (other.name().equals(permission.name()) || overlap(other.grant(), permission.grant())) {
        throw Failure.CONFLICT.because(
            "The user '%s' already has the permission '%s', of that name or for that resource.",
            name, other.name());
      }
    }
    next.add(permission);
    return new User(serial, name, stamp, List.copyOf(next));
  }

  private static boolean overlap(Grant first, Grant second) {
    return first.containerRid().equals(second.containerRid())
        && first.child().equals(second.child())
        && Objects.equals(first.key(), second.key());
  }

  public User without(Permission permission) {
    return new User(
        serial,
        name,
        stamp,
        permissions.stream().filter(other -> other.serial() != permission.serial()).toList());
  }
}
