/** Owns the export of an Orrery container's own traffic, in the form of Azure's diagnostic logs. */
package io.orrery.diagnose.export;
