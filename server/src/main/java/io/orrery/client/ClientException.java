package io.orrery.client;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request that was refused or got no answer. The message is fit to show to a user. */
public final class ClientException extends RuntimeException {
  private final transient @Nullable Reply reply;

  ClientException(Reply reply) {
    super(reply.errorMessage());
    this.reply = reply;
  }

  ClientException(String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reply = null;
  }

  /** The server's refusal; empty if the server was not reached or did not answer. */
  public Optional<Reply> reply() {
    return Optional.ofNullable(reply);
  }

  public boolean hasStatus(int status) {
    return reply != null && reply.status() == status;
  }
}
