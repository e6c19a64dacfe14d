/**
 * Owns the diagnosis of a container from its traffic, and the remedies for it. It never contacts
 * Azure.
 *
 * <p>{@code logs} reads and writes Azure's diagnostic logs; {@code survey} boils them down, in
 * bounded memory, to the model in {@code traffic}; {@code remedy} replays that model through the
 * engine's budgets; {@code findings} puts it into figures and words.
 */
package io.orrery.diagnose;
