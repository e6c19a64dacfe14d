package io.orrery.diagnose.traffic;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One partition's active seconds, in sixteen bytes each. Figures may be added in any order: they
 * are appended, and sorted and summed when room runs out. Read it only after {@link #settle()}.
 */
public final class Timeline {
  /** Seconds count from 2020, so that an int reaches from 1952 to 2088. */
  private static final long ORIGIN = 1_577_836_800L;

  private static final int FIGURES = 3;
  private static final int FIRST_CAPACITY = 16;

  private int[] seconds = new int[FIRST_CAPACITY];
  private float[] figures = new float[FIRST_CAPACITY * FIGURES];
  private int size;
  private boolean sorted = true;

  /**
   * Adds to a second's figures.
   *
   * @param ru what the admitted requests cost
   * @param requests those that were admitted
   * @param throttled those that were not
   */
  public void add(long second, double ru, double requests, double throttled) {
    int offset = (int) (second - ORIGIN);
    if (size == 0 || seconds[size - 1] != offset) {
      makeRoom();
      sorted &= size == 0 || seconds[size - 1] < offset;
      seconds[size++] = offset;
    }
    int at = (size - 1) * FIGURES;
    figures[at] += (float) ru;
    figures[at + 1] += (float) requests;
    figures[at + 2] += (float) throttled;
  }

  public void addAll(Timeline other) {
    for (int index = 0; index < other.size; index++) {
      add(other.second(index), other.ru(index), other.requests(index), other.throttled(index));
    }
  }

  private void makeRoom() {
    if (size == seconds.length) {
      sort();
      resize(Math.max(seconds.length, size + size / 2));
    }
  }

  /** Puts the seconds in order, each once, and gives back spare room. */
  public Timeline settle() {
    sort();
    resize(Math.max(size, FIRST_CAPACITY));
    return this;
  }

  private void resize(int capacity) {
    if (capacity != seconds.length) {
      seconds = Arrays.copyOf(seconds, capacity);
      figures = Arrays.copyOf(figures, capacity * FIGURES);
    }
  }

  private void sort() {
    if (sorted) {
      return;
    }
    long[] order = new long[size];
    Arrays.setAll(order, index -> (long) seconds[index] << Integer.SIZE | index);
    Arrays.sort(order);
    float[] unsorted = figures;
    figures = new float[unsorted.length];
    size = 0;
    sorted = true;
    for (long entry : order) {
      int at = (int) entry * FIGURES;
      add((entry >> Integer.SIZE) + ORIGIN, unsorted[at], unsorted[at + 1], unsorted[at + 2]);
    }
  }

  public int size() {
    return size;
  }

  /** The index of a second or, as a binary search gives it, of where it would be. */
  public int indexOf(long second) {
    return Arrays.binarySearch(seconds, 0, size, (int) (second - ORIGIN));
  }

  /** The index of the first second that is not before this one. */
  public int indexFrom(long second) {
    int index = indexOf(second);
    return index < 0 ? -index - 1 : index;
  }

  public long second(int index) {
    return seconds[index] + ORIGIN;
  }

  public long first() {
    return second(0);
  }

  public long last() {
    return second(size - 1);
  }

  public double ru(int index) {
    return figures[index * FIGURES];
  }

  public double requests(int index) {
    return figures[index * FIGURES + 1];
  }

  public double throttled(int index) {
    return figures[index * FIGURES + 2];
  }

  /** Replaces a second's counts. */
  public void recount(int index, double requests, double throttled) {
    figures[index * FIGURES + 1] = (float) requests;
    figures[index * FIGURES + 2] = (float) throttled;
  }

  public IntStream indexes() {
    return IntStream.range(0, size);
  }

  public double totalRu() {
    return indexes().mapToDouble(this::ru).sum();
  }

  public double totalRequests() {
    return indexes().mapToDouble(this::requests).sum();
  }

  public double totalThrottled() {
    return indexes().mapToDouble(this::throttled).sum();
  }

  public double peakRu() {
    return indexes().mapToDouble(this::ru).max().orElse(0);
  }
}
