package io.orrery.script.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.NativeJSON;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.json.JsonParser;

/** Runs scripts on Rhino, each run in global objects of its own, with no way to any Java class. */
final class Interpreter {
  private static final int MAX_CALL_DEPTH = 10_000;
  private static final int KEPT_SCRIPTS = 256;
  private static final int KEPT_FUNCTIONS = 32;

  private final ContextFactory contexts = new Confined();
  private final Script serverApi = compileResource("server-api.js");
  private final Script chains = compileResource("chained-queries.js");
  private final Recent<Script> compiled = new Recent<>(KEPT_SCRIPTS);
  private final Recent<Instance> functions = new Recent<>(KEPT_FUNCTIONS);

  /** The other end. */
  interface Server {
    String ask(Message question);
  }

  /** A script's entry point, and the global objects that it runs in. */
  private record Instance(Scriptable scope, Callable entry) {}

  private static final class Confined extends ContextFactory {
    @Override
    protected Context makeContext() {
      Context context = super.makeContext();
      context.setLanguageVersion(Context.VERSION_ECMASCRIPT);
      context.setInterpretedMode(true);
      context.setMaximumInterpreterStackDepth(MAX_CALL_DEPTH);
      context.setClassShutter(className -> false);
      context.setTrackUnhandledPromiseRejections(true);
      return context;
    }

    @Override
    protected boolean hasFeature(Context context, int feature) {
      return feature != Context.FEATURE_E4X && super.hasFeature(context, feature);
    }
  }

  /** A few values by key. They give way before memory runs out, so no script starves the next. */
  private static final class Recent<V> {
    private final Map<String, SoftReference<V>> values = new LinkedHashMap<>(16, 0.75f, true);
    private final int capacity;

    Recent(int capacity) {
      this.capacity = capacity;
    }

    V get(String key, Supplier<V> maker) {
      SoftReference<V> kept = values.get(key);
      V value = kept == null ? null : kept.get();
      if (value == null) {
        value = maker.get();
        values.put(key, new SoftReference<>(value));
      }
      if (values.size() > capacity) {
        values.remove(values.keySet().iterator().next());
      }
      return value;
    }
  }

  /**
   * Each piece of work gets a context of its own, which holds pending promises and the last match
   * of a regular expression: no script may leave those to the next. A function that a script's
   * query calls shares that script's.
   */
  String perform(Message work, Server server) {
    try (Context rhino = contexts.enterContext()) {
      return switch (work.type()) {
        case CHECK -> check(rhino, work.text());
        case RUN -> run(rhino, instantiate(rhino, work, server), work.text(), server);
        case CALL ->
            call(
                rhino,
                functions.get(
                    work.script() + work.session(), () -> instantiate(rhino, work, server)),
                work.text());
        default -> throw new IllegalStateException("unexpected " + work.type());
      };
    }
  }

  private static String check(Context rhino, String source) {
    compile(rhino, source);
    return "";
  }

  private static Script compile(Context rhino, String source) {
    return rhino.compileString(ScriptSource.toProgram(source, rhino), "script.js", 1, null);
  }

  private Instance instantiate(Context rhino, Message work, Server server) {
    Script script =
        compiled.get(
            work.script(),
            () -> compile(rhino, server.ask(Message.of(Message.Type.NEED_SOURCE, ""))));
    Scriptable scope = rhino.initSafeStandardObjects();
    // The entry point is looked up late, so that the script's own statements find the API in place.
    Callable entry =
        (context, unusedScope, self, arguments) ->
            ((Callable) script.exec(context, scope, scope)).call(context, scope, scope, arguments);
    return new Instance(
        scope,
        work.type() == Message.Type.CALL ? (Callable) script.exec(rhino, scope, scope) : entry);
  }

  private static String call(Context rhino, Instance function, String arguments) {
    Scriptable scope = function.scope();
    Object[] values = ((NativeArray) parse(rhino, arguments, scope)).toArray();
    Object result = function.entry().call(rhino, scope, scope, values);
    return NativeJSON.stringify(rhino, scope, result, null, null) instanceof CharSequence json
        ? json.toString()
        : "";
  }

  private String run(Context rhino, Instance script, String input, Server server) {
    Scriptable scope = script.scope();
    var ask =
        new LambdaFunction(
            scope,
            1,
            (context, unusedScope, self, arguments) ->
                server.ask(Message.of(Message.Type.ASK, Context.toString(arguments[0]))));
    var entry = new LambdaFunction(scope, 0, script.entry()::call);
    Object[] parts = {scope, parse(rhino, input, scope), ask, chains.exec(rhino, scope, scope)};
    var run =
        (Scriptable)
            ((Callable) serverApi.exec(rhino, scope, scope)).call(rhino, scope, scope, parts);

    invoke(run, "start", entry);
    do {
      rhino.processMicrotasks();
    } while (Context.toBoolean(invoke(run, "step")));
    rhino.getUnhandledPromiseTracker().process(reason -> invoke(run, "fail", reason));
    return Context.toString(invoke(run, "finish"));
  }

  private static Object invoke(Scriptable target, String method, Object... arguments) {
    return ScriptableObject.callMethod(target, method, arguments);
  }

  private static Object parse(Context rhino, String json, Scriptable scope) {
    try {
      return new JsonParser(rhino, scope).parseValue(json);
    } catch (JsonParser.ParseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private Script compileResource(String name) {
    try (Context rhino = contexts.enterContext();
        InputStream source = Objects.requireNonNull(Interpreter.class.getResourceAsStream(name))) {
      return rhino.compileString(new String(source.readAllBytes(), UTF_8), name, 1, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
