package io.orrery.partition;

/** Which requests a budget under pressure refuses first. */
public enum Priority {
  HIGH,
  LOW
}
