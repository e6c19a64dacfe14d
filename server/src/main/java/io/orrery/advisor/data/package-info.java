/** Finds candidate keys in a sample, and measures them over all the items. */
package io.orrery.advisor.data;
