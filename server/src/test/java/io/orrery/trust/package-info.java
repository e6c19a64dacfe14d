/**
 * Tests of the promises in docs/operations.md: crashes, failing disks, concurrency and backups.
 * Each has a quick form and a long one; see {@link io.orrery.trust.Effort}.
 */
package io.orrery.trust;
