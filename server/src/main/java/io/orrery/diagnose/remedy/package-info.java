/**
 * Owns the remedies. Each lays the demand out anew, as lanes with budgets, and replays it second by
 * second through the engine's {@link io.orrery.partition.Budget}.
 */
package io.orrery.diagnose.remedy;
