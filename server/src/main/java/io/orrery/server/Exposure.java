package io.orrery.server;

import io.orrery.api.call.Request;
import io.orrery.api.call.Service;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How clients reach a server, beyond its address.
 *
 * @param healthPort a second port, for health probes alone; 0 takes any free one
 * @param publicUrl the endpoint to give clients, in place of the one that each used
 * @param hostNames more names for the certificate that the server makes
 * @param certificate the user's own, to serve in its place
 */
public record Exposure(
    @Nullable Integer healthPort,
    @Nullable URI publicUrl,
    List<String> hostNames,
    @Nullable TlsIdentity certificate) {
  public static final Exposure DEFAULT = new Exposure(null, null, List.of(), null);

  /** Makes every request seem to have come by the public URL, if there is one. */
  Service publish(Service service) {
    if (publicUrl == null) {
      return service;
    }
    var origin =
        new Request.Origin("https".equals(publicUrl.getScheme()), publicUrl.getAuthority());
    return given ->
        service.serve(
            new Request(
                given.verb(), given.path(), given.query(), given.headers(), given.body(), origin));
  }
}
