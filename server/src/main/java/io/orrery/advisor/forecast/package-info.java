/** Predicts each candidate's sizes, layout, charges and throttling in production. */
package io.orrery.advisor.forecast;
