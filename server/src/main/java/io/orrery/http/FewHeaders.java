package io.orrery.http;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.TooLongHttpHeaderException;

/**
 * Limits how many headers a request has. A head is counted by its bytes as they came, and one of
 * many short lines would take twenty times that once parsed.
 */
final class FewHeaders implements HttpHeadersFactory {
  private static final int MAX_HEADERS = 100;
  private static final int LONG_LINE_BYTES = 16 * 1024;

  @Override
  public HttpHeaders newHeaders() {
    return new Counted();
  }

  /**
   * Netty keeps a buffer as long as a connection's longest line, so such a one should be closed.
   */
  static boolean hasLongLine(HttpHeaders headers) {
    return headers instanceof Counted counted && counted.hasLongLine;
  }

  private static final class Counted extends DefaultHttpHeaders {
    private boolean hasLongLine;

    @Override
    public HttpHeaders add(CharSequence name, Object value) {
      if (size() >= MAX_HEADERS) {
        throw new TooLongHttpHeaderException("There are more than " + MAX_HEADERS + " headers.");
      }
      hasLongLine |= name.length() + value.toString().length() > LONG_LINE_BYTES;
      return super.add(name, value);
    }
  }

  @Override
  public HttpHeaders newEmptyHeaders() {
    return newHeaders();
  }
}
