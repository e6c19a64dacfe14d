package io.orrery.api.partitions;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.report.ReportOptions;

/** The figures on a container's partitions. Reading them costs no request units. */
public final class Reports {
  private Reports() {}

  public static Response partitions(Call call) {
    Headers headers = call.headers();
    var options =
        new ReportOptions(
            seconds(call),
            headers.integer(Header.MAX_ITEM_COUNT).orElse(ReportOptions.DEFAULT.top()),
            headers.integer(Header.RANGE_ID).orElse(null),
            call.keyHeader().orElse(ReportOptions.DEFAULT.prefix()));
    return Response.ok(call.engine().statistics().report(call.container(), options));
  }

  public static Response history(Call call) {
    return Response.ok(call.engine().statistics().history(call.container(), seconds(call)));
  }

  private static int seconds(Call call) {
    return call.headers().integer(Header.SECONDS).orElse(ReportOptions.DEFAULT.seconds());
  }
}
