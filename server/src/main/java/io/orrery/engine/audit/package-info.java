/** Checks that everything which the store keeps about items agrees with the items. */
package io.orrery.engine.audit;
