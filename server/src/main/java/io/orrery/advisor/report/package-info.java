/** The advisor's answer. These records are also its JSON, as docs/advisor.md describes it. */
package io.orrery.advisor.report;
