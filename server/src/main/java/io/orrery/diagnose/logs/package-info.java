/** Owns Azure's diagnostic log tables, as the portal, a spreadsheet or Orrery saves them. */
package io.orrery.diagnose.logs;
