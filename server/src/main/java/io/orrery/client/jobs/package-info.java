/** The requests and answers of {@code /_orrery/jobs}, and their client. */
package io.orrery.client.jobs;
