package io.orrery.model;

/** Azure's published limits. Sizes are in binary units. */
public final class Limits {
  public static final long GIGABYTE = 1L << 30;

  public static final int ITEM_BYTES = 2 * 1024 * 1024;
  public static final int ITEM_DEPTH = 128;
  public static final int ITEM_ID_BYTES = 1023;
  public static final int NAME_CHARS = 255;
  public static final int RESPONSE_BYTES = 4 * 1024 * 1024;

  /** The largest item, with room for the envelope of a batch. */
  public static final int REQUEST_BYTES = ITEM_BYTES + 256 * 1024;

  public static final int BATCH_OPERATIONS = 100;

  /** Azure says 2 MB, and allows a twentieth more for what wraps the items. */
  public static final int BATCH_BYTES = ITEM_BYTES + ITEM_BYTES / 20;

  public static final int KEY_LEVELS = 3;
  public static final int KEY_BYTES = 2048;

  public static final long LOGICAL_PARTITION_BYTES = 20 * GIGABYTE;
  public static final long PHYSICAL_PARTITION_BYTES = 50 * GIGABYTE;
  public static final int PHYSICAL_PARTITION_RU = 10_000;
  public static final int SHARED_CONTAINERS = 25;

  private Limits() {}
}
