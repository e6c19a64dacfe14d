/**
 * The program that a sandbox process runs. It may use only the JDK and Rhino, and the server uses
 * nothing of it but {@link io.orrery.script.sandbox.Message}.
 */
package io.orrery.script.sandbox;
