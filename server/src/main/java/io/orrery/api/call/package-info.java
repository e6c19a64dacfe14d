/** What handlers take and give: a request, the resources that it names, and a response. */
package io.orrery.api.call;
