package io.orrery.index;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.orrery.model.Json;
import io.orrery.model.JsonType;
import io.orrery.model.Limits;
import io.orrery.model.search.VectorEmbedding;
import io.orrery.sql.binding.ItemPath;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** An item's terms, read straight from its bytes. One instance serves item after item. */
final class ItemTokens extends TokenStream {
  private final BytesTermAttribute attribute = addAttribute(BytesTermAttribute.class);
  private final TermBytes term = new TermBytes();

  /** The length of the path of each object or array that is open. */
  private final int[] pathLengths = new int[Limits.ITEM_DEPTH + 2];

  /** The terms of the arrays whose elements a vector index takes in place of this one. */
  private final List<BytesRef> vectorTerms;

  private @Nullable IndexedItem item;
  private @Nullable JsonParser parser;
  private int depth;
  private int given;

  ItemTokens(List<VectorEmbedding> vectors) {
    vectorTerms =
        vectors.stream()
            .flatMap(vector -> TermBytes.prefixOf(ItemPath.of(vector.path())).stream())
            .map(prefix -> TermBytes.after(prefix).type(JsonType.ARRAY).get())
            .toList();
  }

  void start(IndexedItem next) throws IOException {
    item = next;
    byte[] bytes = next.bytes();
    parser = Json.FACTORY.createParser(bytes, next.jsonOffset(), bytes.length - next.jsonOffset());
    parser.nextToken();
    depth = 0;
    given = 0;
  }

  @Override
  public boolean incrementToken() throws IOException {
    clearAttributes();
    switch (given++) {
      case 0 -> term.cutTo(0).creationNumber(requireNonNull(item).number());
      case 1 -> term.cutTo(0).place(requireNonNull(item).place());
      default -> {
        if (!nextValue(requireNonNull(parser))) {
          return false;
        }
      }
    }
    attribute.setBytesRef(term.get());
    return true;
  }

  private boolean nextValue(JsonParser json) throws IOException {
    while (depth >= 0) {
      JsonToken token = json.nextToken();
      if (token.isStructEnd()) {
        depth--;
        continue;
      }
      term.cutTo(pathLengths[depth]);
      boolean isSkipped = false;
      if (token == JsonToken.FIELD_NAME) {
        isSkipped = depth == 0 && TermBytes.isSkipped(json.currentName());
        term.name(json.currentName());
        token = json.nextToken();
      } else {
        term.element();
      }
      if (isSkipped || term.length() > TermBytes.MAX_PATH_BYTES) {
        json.skipChildren();
        continue;
      }
      if (token.isStructStart()) {
        pathLengths[++depth] = term.length();
      }
      addValue(json, token);
      if (token == JsonToken.START_ARRAY && vectorTerms.contains(term.get())) {
        json.skipChildren();
        depth--;
      }
      return true;
    }
    return false;
  }

  private void addValue(JsonParser json, JsonToken token) throws IOException {
    term.endPath();
    switch (token) {
      case VALUE_STRING ->
          term.text(json.getTextCharacters(), json.getTextOffset(), json.getTextLength());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> term.number(json.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> term.bool(token == JsonToken.VALUE_TRUE);
      case START_ARRAY -> term.type(JsonType.ARRAY);
      case START_OBJECT -> term.type(JsonType.OBJECT);
      default -> term.type(JsonType.NULL);
    }
  }

  @Override
  public void close() throws IOException {
    if (parser != null) {
      parser.close();
    }
    parser = null;
    item = null;
  }
}
