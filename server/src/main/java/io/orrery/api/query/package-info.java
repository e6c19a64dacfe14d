/** The handlers of queries, query plans and the read feed. */
package io.orrery.api.query;
