/**
 * Owns the partition key advisor. {@link io.orrery.advisor.Advisor} reads the items twice, in
 * bounded memory: once for a sample, and once to count what each candidate makes of all of them.
 *
 * <ul>
 *   <li>{@code data} finds the candidates and measures them;
 *   <li>{@code forecast} scales that to production, and predicts layout, charges and throttling;
 *   <li>{@code verdict} ranks the forecasts and puts them into words;
 *   <li>{@code report} holds the answer, which is also the JSON that users get.
 * </ul>
 */
package io.orrery.advisor;
