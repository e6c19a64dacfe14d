package io.orrery.script.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/**
 * What the server and a sandbox say to each other, in strict turns.
 *
 * @param script names one version of one script; empty where there is no need
 * @param session tells one query's calls of a function from another's
 * @param text JSON, source or a reason, as the type has it
 */
public record Message(Type type, String script, long session, String text) {
  private static final int MAX_TEXT_BYTES = 32 << 20;

  public enum Type {
    /** From the server: compile this source. */
    CHECK,
    /** From the server: run a procedure or trigger on this input. */
    RUN,
    /** From the server: call a function with these arguments. */
    CALL,
    /** From the server: the source or the results that the sandbox asked for. */
    ANSWER,
    /** From the sandbox: it has not compiled this script yet. */
    NEED_SOURCE,
    /** From the sandbox: do these operations on the container. */
    ASK,
    /** From the sandbox: it has started, or has finished with this result. */
    DONE,
    /** From the sandbox: the script could not be compiled, or broke off. */
    FAILED
  }

  public static Message of(Type type, String text) {
    return new Message(type, "", 0, text);
  }

  public static Message read(DataInputStream in) throws IOException {
    Type type = Type.valueOf(in.readUTF());
    String script = in.readUTF();
    long session = in.readLong();
    int length = in.readInt();
    if (length < 0 || length > MAX_TEXT_BYTES) {
      throw new IOException("it sent " + length + " bytes at once");
    }
    byte[] text = new byte[length];
    in.readFully(text);
    return new Message(type, script, session, new String(text, UTF_8));
  }

  public void write(DataOutputStream out) throws IOException {
    byte[] utf8 = text.getBytes(UTF_8);
    out.writeUTF(type.name());
    out.writeUTF(script);
    out.writeLong(session);
    out.writeInt(utf8.length);
    out.write(utf8);
    out.flush();
  }
}
