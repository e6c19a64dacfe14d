package io.orrery.sql.text;

import io.orrery.model.search.Language;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.br.BrazilianAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Splits text into words: in lower case, cut to their stems, and without the stop words. */
public final class Words {
  private static final Map<Language, Analyzer> ANALYZERS = new ConcurrentHashMap<>();

  private Words() {}

  public static List<String> of(String text, Language language) {
    List<String> words = new ArrayList<>();
    Analyzer analyzer = ANALYZERS.computeIfAbsent(language, Words::newAnalyzer);
    try (TokenStream tokens = analyzer.tokenStream("", text)) {
      CharTermAttribute word = tokens.addAttribute(CharTermAttribute.class);
      tokens.reset();
      while (tokens.incrementToken()) {
        words.add(word.toString());
      }
      tokens.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return words;
  }

  private static Analyzer newAnalyzer(Language language) {
    return switch (language) {
      case ENGLISH -> new EnglishAnalyzer();
      case FRENCH -> new FrenchAnalyzer();
      case GERMAN -> new GermanAnalyzer();
      case ITALIAN -> new ItalianAnalyzer();
      case PORTUGUESE -> new PortugueseAnalyzer();
      case BRAZILIAN -> new BrazilianAnalyzer();
      case SPANISH -> new SpanishAnalyzer();
    };
  }
}
