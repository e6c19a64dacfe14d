package io.orrery.script.sandbox;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mozilla.javascript.EvaluatorException;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.ArrayLiteral;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.DestructuringForm;
import org.mozilla.javascript.ast.ForInLoop;
import org.mozilla.javascript.ast.ForLoop;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.Loop;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.ObjectLiteral;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.ReturnStatement;
import org.mozilla.javascript.ast.UnaryExpression;
import org.mozilla.javascript.ast.VariableDeclaration;

/**
 * Rewrites what Azure runs and Rhino lacks or gets wrong. Line numbers stay as they were.
 *
 * <ul>
 *   <li>Rhino's {@code const} keeps its first value in a loop, so it becomes {@code let}.
 *   <li>Its closures share one {@code let} of a {@code for} loop, so each turn is given a copy.
 *   <li>It has no {@code async} or {@code await}, so they become generators and promises.
 * </ul>
 *
 * <p>Rhino cannot parse these as they are. So each such word is first swapped for a stand-in of the
 * same length, wherever it is, and the tree of that text tells which were keywords.
 */
final class ModernSyntax {
  private static final Pattern WORDS =
      Pattern.compile(
          "(?<![\\w$.])(?:const(?![\\w$])|await(?=[\\s(][\\s(]*+[\\w$\\[{'\"`])"
              + "|async(?=\\s++[\\w$]++\\s*+(?:=>|[(\\w$])|\\s*+\\([^()]*+\\)\\s*+=>))");
  private static final Map<String, String> STAND_INS =
      Map.of("const", "let  ", "await", "void ", "async", "     ");
  private static final int WORD_LENGTH = 5;

  /** Runs a generator as an async function. It follows the script, to leave its lines alone. */
  private static final String ASYNC_DRIVER =
      """

      ;function __async(start, self, args) {
        var steps = Function.prototype.apply.call(start, self, args);
        return new Promise(function (resolve, reject) {
          function advance(how, value) {
            var step;
            try { step = steps[how](value); } catch (error) { return reject(error); }
            if (step.done) { return resolve(step.value); }
            Promise.resolve(step.value).then(advance.bind(null, "next"), advance.bind(null, "throw"));
          }
          advance("next");
        });
      }
      """;

  private final String source;
  private final NavigableMap<Integer, String> words = new TreeMap<>();
  private final List<Edit> edits = new ArrayList<>();
  private boolean hasAsync;

  /** Text that takes the place of some characters, or of none. */
  private record Edit(int at, int length, String text, int rank) {}

  private ModernSyntax(String source) {
    this.source = source;
    WORDS.matcher(source).results().forEach(word -> words.put(word.start(), word.group()));
  }

  static String rewrite(String source, Function<String, AstRoot> parser) {
    var syntax = new ModernSyntax(source);
    String parsable = WORDS.matcher(source).replaceAll(word -> STAND_INS.get(word.group()));
    parser.apply(parsable).visit(syntax::visit);
    return syntax.edited();
  }

  private boolean visit(AstNode node) {
    int start = node.getAbsolutePosition();
    if (node instanceof VariableDeclaration && "const".equals(words.get(start))) {
      replaceWord(start, "let");
    } else if (node instanceof UnaryExpression unary && unary.getType() == Token.VOID) {
      if (takeWordBefore(unary.getOperand(), "await")) {
        wrap(unary.getOperand(), "(yield ", ")");
      }
    } else if (node instanceof FunctionNode function) {
      rewriteIfAsync(function);
    } else if (node instanceof Loop loop) {
      copyVariablesEachTurn(loop);
    } else if (node instanceof Assignment assignment) {
      refuseUnsoundDefault(assignment);
    }
    return true;
  }

  /** Rhino lets a variable's old value win over a pattern with a default, so it must have none. */
  private static void refuseUnsoundDefault(Assignment assignment) {
    boolean inPattern = false;
    boolean isFresh = false;
    boolean inLoop = false;
    for (AstNode up = assignment.getParent(); up != null; up = up.getParent()) {
      if (up instanceof FunctionNode function) {
        isFresh |= assignment.getAbsolutePosition() < function.getBody().getAbsolutePosition();
        break;
      }
      inPattern |= up instanceof DestructuringForm form && form.isDestructuring();
      isFresh |= up instanceof VariableDeclaration declared && declared.isLet();
      inLoop |= up instanceof Loop;
    }
    if (inPattern && (inLoop || !isFresh)) {
      throw new EvaluatorException(
          "A default value in a pattern works only in a parameter, or in a let or const outside"
              + " loops. Use ?? on the variable instead",
          "script.js",
          assignment.getLineno());
    }
  }

  private void rewriteIfAsync(FunctionNode function) {
    if (!takeWordBefore(function.isMethod() ? function.getParent() : function, "async")) {
      return;
    }
    hasAsync = true;
    String arguments =
        function.getFunctionType() == FunctionNode.ARROW_FUNCTION ? "[]" : "arguments";
    String rest = ", this, " + arguments + ")";
    if (function.isExpressionClosure()) {
      AstNode result = ((ReturnStatement) function.getBody().getLastChild()).getReturnValue();
      wrap(result, "__async(function* () { return (", "); }" + rest);
    } else {
      wrap(function.getBody(), "{ return __async(function* () ", rest + "; }");
    }
  }

  /** Removes a word if it comes just before a node, and says whether it did. */
  private boolean takeWordBefore(AstNode node, String word) {
    int start = node.getAbsolutePosition();
    Integer at = words.floorKey(start - WORD_LENGTH);
    if (at == null
        || !source.substring(at + WORD_LENGTH, start).isBlank()
        || !words.remove(at, word)) {
      return false;
    }
    replaceWord(at, "");
    return true;
  }

  private void copyVariablesEachTurn(Loop loop) {
    List<String> names = variablesOf(loop);
    if (names.isEmpty() || !makesClosures(loop.getBody())) {
      return;
    }
    String out = assignments(names, "%s$turn = %s");
    String in = assignments(names, "%s = %s$turn");
    wrap(
        loop.getBody(),
        "{ let " + out + "; try { let " + in + "; try { ",
        " } finally { " + out + "; } } finally { " + in + "; } }");
  }

  /** The names that the head of a loop declares with {@code let}. */
  private static List<String> variablesOf(Loop loop) {
    AstNode head = null;
    if (loop instanceof ForLoop counting) {
      head = counting.getInitializer();
    } else if (loop instanceof ForInLoop iterating) {
      head = iterating.getIterator();
    }
    return head instanceof VariableDeclaration declared && declared.isLet()
        ? declared.getVariables().stream().flatMap(each -> namesIn(each.getTarget())).toList()
        : List.of();
  }

  private static Stream<String> namesIn(AstNode pattern) {
    if (pattern instanceof ArrayLiteral array) {
      return array.getElements().stream().flatMap(ModernSyntax::namesIn);
    }
    if (pattern instanceof ObjectLiteral object) {
      return object.getElements().stream().flatMap(ModernSyntax::namesIn);
    }
    if (pattern instanceof ObjectProperty property) {
      return namesIn(property.getValue());
    }
    if (pattern instanceof Assignment withDefault) {
      return namesIn(withDefault.getLeft());
    }
    return pattern instanceof Name name ? Stream.of(name.getIdentifier()) : Stream.empty();
  }

  private static String assignments(List<String> names, String form) {
    return names.stream().map(name -> form.replace("%s", name)).collect(Collectors.joining(", "));
  }

  private static boolean makesClosures(AstNode body) {
    List<AstNode> functions = new ArrayList<>();
    body.visit(node -> !(node instanceof FunctionNode && functions.add(node)));
    return !functions.isEmpty();
  }

  private void replaceWord(int at, String text) {
    edits.add(new Edit(at, WORD_LENGTH, text, Integer.MAX_VALUE));
  }

  /**
   * Nodes are visited outside in, so at one place the ranks close inner ones and open outer ones
   * first.
   */
  private void wrap(AstNode node, String before, String after) {
    int rank = edits.size() + 1;
    edits.add(new Edit(node.getAbsolutePosition(), 0, before, rank));
    edits.add(new Edit(node.getAbsolutePosition() + node.getLength(), 0, after, -rank));
  }

  private String edited() {
    edits.sort(Comparator.comparingInt(Edit::at).thenComparingInt(Edit::rank));
    var text = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits) {
      text.append(source, copied, edit.at()).append(edit.text());
      copied = edit.at() + edit.length();
    }
    return text.append(source, copied, source.length())
        .append(hasAsync ? ASYNC_DRIVER : "")
        .toString();
  }
}
