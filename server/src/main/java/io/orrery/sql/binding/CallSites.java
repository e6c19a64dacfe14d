package io.orrery.sql.binding;

import io.orrery.model.PropertyPath;
import io.orrery.model.search.Language;
import io.orrery.model.search.SearchPolicy;
import io.orrery.model.search.TextField;
import io.orrery.sql.function.CallSite;
import io.orrery.sql.function.Scores;
import io.orrery.sql.syntax.Expr;
import io.orrery.sql.syntax.SqlError;
import java.util.List;
import java.util.Optional;

/** Finds what a container's search policy means for one call of a function. */
final class CallSites {
  private CallSites() {}

  static CallSite of(Expr.Call call, Bindings bindings, SearchPolicy search) {
    List<Expr> operands = call.operands();
    if (Scores.comparesVectors(call)
        && operands.size() > 3
        && !bindings.isConstant(operands.get(3))) {
      throw SqlError.UNSUPPORTED.at(call.span(), "The options of VectorDistance must be constant.");
    }
    List<PropertyPath> paths =
        operands.stream()
            .limit(2)
            .flatMap(operand -> bindings.storedProperty(operand).stream())
            .toList();
    Optional<PropertyPath> text = operands.stream().findFirst().flatMap(bindings::storedProperty);
    Language language = text.map(search::languageAt).orElse(search.defaultLanguage());
    return new CallSite(
        search.planar(),
        paths.isEmpty() ? null : search.embeddings().get(paths.get(0)),
        language,
        text.filter(search.textIndexes()::contains)
            .map(path -> new TextField(path, language))
            .orElse(null));
  }
}
