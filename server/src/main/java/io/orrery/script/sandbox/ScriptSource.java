package io.orrery.script.sandbox;

import java.util.function.Function;
import java.util.regex.Pattern;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.EvaluatorException;
import org.mozilla.javascript.Node;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.ExpressionStatement;
import org.mozilla.javascript.ast.FunctionNode;

/** Turns a script's body into a program whose value is the function to call. */
final class ScriptSource {
  private static final Pattern UNNAMED =
      Pattern.compile(
          "\\A((?:\\s++|//[^\\n]*+|/\\*(?s:.*?)\\*/)*+(?:async\\s++)?function)\\s*+\\(");

  private ScriptSource() {}

  /** A body is one function, named or not, or several statements whose first function is run. */
  static String toProgram(String body, Context rhino) {
    Function<String, AstRoot> parser = text -> parse(text, rhino);
    String program = ModernSyntax.rewrite(named(body), parser);
    for (Node statement : parser.apply(program)) {
      if (statement instanceof FunctionNode function) {
        return program + "\n;" + function.getName();
      }
      if (statement instanceof ExpressionStatement line
          && line.getExpression() instanceof FunctionNode
          && statement.getNext() == null) {
        return program;
      }
    }
    throw new EvaluatorException("The body must be a function", "script.js", 1);
  }

  /** JavaScript lets no statement begin with a function that has no name. */
  private static String named(String body) {
    return UNNAMED.matcher(body).replaceFirst("$1 script(");
  }

  private static AstRoot parse(String text, Context rhino) {
    var settings = new CompilerEnvirons();
    settings.initFromContext(rhino);
    return new Parser(settings).parse(text, "script.js", 1);
  }
}
