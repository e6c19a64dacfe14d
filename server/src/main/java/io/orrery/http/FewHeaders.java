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

  @Override
  public HttpHeaders newHeaders() {
    return new DefaultHttpHeaders() {
      @Override
      public HttpHeaders add(CharSequence name, Object value) {
        if (size() >= MAX_HEADERS) {
          throw new TooLongHttpHeaderException("There are more than " + MAX_HEADERS + " headers.");
        }
        return super.add(name, value);
      }
    };
  }

  @Override
  public HttpHeaders newEmptyHeaders() {
    return newHeaders();
  }
}
