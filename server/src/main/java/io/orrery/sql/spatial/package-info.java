/** Owns shapes: reading GeoJSON, and measuring and relating shapes on a plane or on the Earth. */
package io.orrery.sql.spatial;
