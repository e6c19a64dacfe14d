/** Named, bounded pools of threads. */
package io.orrery.engine.threads;
