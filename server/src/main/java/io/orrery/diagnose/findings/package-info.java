/** Owns what a diagnosis says: the records of its JSON, its sentences and its heat map. */
package io.orrery.diagnose.findings;
