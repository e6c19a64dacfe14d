package io.orrery.sql.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.RequestException;
import io.orrery.sql.grammar.SqlLexer;
import io.orrery.sql.grammar.SqlParser;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Turns text into a syntax tree, or into a 400 that says where it went wrong. */
public final class QueryParser {
  private static final int MAX_TEXT_BYTES = 512 * 1024;

  /** Every later pass recurses over the tree, so this bounds their stacks too. */
  static final int MAX_DEPTH = 300;

  private QueryParser() {}

  public static Select parse(String text) {
    if (text.length() > MAX_TEXT_BYTES || text.getBytes(UTF_8).length > MAX_TEXT_BYTES) {
      throw SqlError.TOO_LONG.at(
          Span.NONE, "The query text is longer than 512 KB. Pass large values as parameters.");
    }
    var lexer = new SqlLexer(CharStreams.fromString(text));
    lexer.removeErrorListeners();
    var parser = new DepthBoundParser(new CommonTokenStream(lexer));
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    // No decision in the grammar depends on the calling rule, so the slower LL mode adds nothing.
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    try {
      return new TreeBuilder().select(parser.query().select());
    } catch (ParseCancellationException e) {
      throw unexpected(
          e.getCause() instanceof RecognitionException cause
              ? cause.getOffendingToken()
              : parser.getCurrentToken());
    }
  }

  static RequestException unexpected(Token token) {
    Span span = spanOf(token, token);
    String text = token.getText();
    if (token.getType() == Token.EOF) {
      return SqlError.UNEXPECTED_END.at(span, "Syntax error, unexpected end-of-file.");
    }
    if (token.getType() != SqlLexer.INVALID) {
      return SqlError.SYNTAX.at(span, "Syntax error, incorrect syntax near '%.100s'.", text);
    }
    return text.equals("'") || text.equals("\"")
        ? SqlError.INVALID_STRING.at(
            span, "Syntax error, the string that starts here is not closed or has a bad escape.")
        : SqlError.INVALID_TOKEN.at(span, "Syntax error, invalid token '%s'.", text);
  }

  static RequestException tooDeep(Token token) {
    return SqlError.UNSUPPORTED.at(
        spanOf(token, token), "The query is nested more than %d levels deep.", MAX_DEPTH);
  }

  static Span spanOf(Token first, Token last) {
    return new Span(first.getStartIndex(), last.getStopIndex() + 1);
  }

  /** Every cycle in the grammar passes through a select, an expression or a term. */
  private static final class DepthBoundParser extends SqlParser {
    private int depth;

    DepthBoundParser(CommonTokenStream tokens) {
      super(tokens);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
      super.enterRule(context, state, rule);
      descend(rule);
    }

    @Override
    public void exitRule() {
      depth -= weight(getContext().getRuleIndex());
      super.exitRule();
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
      super.enterRecursionRule(context, state, rule, precedence);
      descend(rule);
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
      depth -= weight(RULE_term);
      super.unrollRecursionContexts(parent);
    }

    private void descend(int rule) {
      depth += weight(rule);
      if (depth > 2 * MAX_DEPTH) {
        throw tooDeep(getCurrentToken());
      }
    }

    /** A pair of brackets costs 2, and a subquery, which takes more stack to run, far more. */
    private static int weight(int rule) {
      return switch (rule) {
        case RULE_select -> 8;
        case RULE_expr, RULE_term -> 1;
        default -> 0;
      };
    }
  }
}
