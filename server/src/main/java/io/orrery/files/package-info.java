/**
 * Owns the reading of users' files: JSON, JSON Lines and CSV, gzipped or not, in constant memory.
 *
 * <p>{@link io.orrery.files.ItemFiles} gives items, and {@link io.orrery.files.CsvRows} gives the
 * rows of any table. Neither drops or changes anything silently: what cannot be read is a {@link
 * io.orrery.files.Problem} with its file and line, and what had to be inferred is a notice.
 */
package io.orrery.files;
