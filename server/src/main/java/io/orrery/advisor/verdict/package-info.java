/** Ranks forecasts, and says in sentences what is right and wrong with each. */
package io.orrery.advisor.verdict;
