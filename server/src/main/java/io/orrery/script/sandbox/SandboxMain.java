package io.orrery.script.sandbox;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.mozilla.javascript.RhinoException;

/** The sandbox process: it serves messages from standard input until that closes. */
public final class SandboxMain implements Interpreter.Server {
  private final DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
  private final DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out));
  private final Interpreter interpreter = new Interpreter();

  private SandboxMain() {}

  public static void main(String[] arguments) {
    // A script that loops reads no input, so it would not notice that the server was killed.
    ProcessHandle.current().parent().ifPresent(SandboxMain::haltAfter);
    new SandboxMain().ask(Message.of(Message.Type.DONE, ""));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Halting does not fail.
  private static void haltAfter(ProcessHandle server) {
    server.onExit().thenRun(SandboxMain::halt);
  }

  private static void halt() {
    Runtime.getRuntime().halt(0);
  }

  /** Work that arrives before the answer is served first: a script's query may call a function. */
  @Override
  public String ask(Message question) {
    try {
      question.write(out);
      Message next = Message.read(in);
      while (next.type() != Message.Type.ANSWER) {
        serve(next).write(out);
        next = Message.read(in);
      }
      return next.text();
    } catch (IOException serverHasGone) {
      halt();
      throw new UncheckedIOException(serverHasGone);
    }
  }

  private Message serve(Message work) {
    try {
      return Message.of(Message.Type.DONE, interpreter.perform(work, this));
    } catch (RhinoException e) {
      return Message.of(Message.Type.FAILED, e.details() + " (line " + e.lineNumber() + ")");
    } catch (RuntimeException | StackOverflowError e) {
      return Message.of(Message.Type.FAILED, e.toString());
    }
  }
}
