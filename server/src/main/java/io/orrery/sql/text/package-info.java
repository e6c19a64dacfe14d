/** Owns full-text matching: the words of a text, the terms that are sought, and their scores. */
package io.orrery.sql.text;
