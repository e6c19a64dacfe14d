package io.orrery.cli.serve;

import io.netty.util.NetUtil;
import io.orrery.engine.catalog.Scale;
import io.orrery.http.ConsoleFiles;
import io.orrery.server.OrreryServer;
import io.orrery.server.ServerSettings;
import java.io.PrintWriter;

/**
 * What a server prints once it answers. Test frameworks wait for the last three lines, letter for
 * letter; one needs the final CR LF, and others go ahead at the first "Started" that they see.
 */
final class ReadyBanner {
  private ReadyBanner() {}

  static void print(OrreryServer server, PrintWriter out) {
    ServerSettings settings = server.settings();
    String authority = server.endpoint().getAuthority();
    String key = settings.key().isWellKnown() ? settings.key().reveal() : "<your account key>";
    Scale scale = settings.engine().provisioning().defaultScale();

    out.print("Orrery\n");
    out.print(
        "  Data:        " + (settings.data() == null ? "in memory only" : settings.data()) + "\n");
    if (!scale.equals(Scale.NONE)) {
      out.print("  Scaled:      storage x" + scale.storage() + ", load x" + scale.load() + "\n");
    }
    out.print(
        "  Connect:     AccountEndpoint=https://" + authority + "/;AccountKey=" + key + ";\n");
    out.print("  Without TLS: " + server.endpoint() + "/\n");
    out.print("  Console:     " + server.endpoint() + ConsoleFiles.ADDRESS + "\n");
    out.print(
        "  Trust it:    curl -o orrery.pem " + server.endpoint() + "/_explorer/emulator.pem\n");
    out.print("    Node:      export NODE_EXTRA_CA_CERTS=orrery.pem\n");
    out.print("    Java:      keytool -importcert -cacerts -alias orrery -file orrery.pem\n");
    server.healthEndpoint().ifPresent(url -> out.print("  Health:      " + url + "/ready\n"));
    if (settings.credentials().testControls()) {
      out.print("  Test controls are on: a request can delete everything.\n");
    }
    if (settings.credentials().anyEntraToken()) {
      out.print("  Any Entra ID token is accepted, unchecked: whoever can connect is let in.\n");
    }

    String host = settings.address().getHostString();
    out.print(
        "Now listening on: https://" + NetUtil.toSocketAddressString(host, server.port()) + "\n");
    out.print("System is now fully ready to accept requests\n");
    out.print("Started\r\n");
    out.flush();
  }
}
