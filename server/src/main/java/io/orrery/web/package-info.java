/**
 * Owns what a browser loads: the ES modules and styles under {@code web/} on the class path, which
 * the console serves as they are and a report packs into one page.
 */
package io.orrery.web;
