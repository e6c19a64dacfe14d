/** Operations on users and their permissions. */
package io.orrery.api.users;
