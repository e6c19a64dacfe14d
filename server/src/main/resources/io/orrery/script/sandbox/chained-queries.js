// The chained queries of `__`, such as __.chain().filter(...).pluck("id").value(). The steps run
// here, over pages of the logical partition's documents.
(function (collection) {
  const DEFAULT_PAGE_SIZE = 100;
  const TYPE_ORDER = ["undefined", "null", "boolean", "number", "string", "object"];

  function compare(left, right) {
    const rank = (value) => TYPE_ORDER.indexOf(value === null ? "null" : typeof value);
    return rank(left) - rank(right) || (left < right ? -1 : left > right ? 1 : 0);
  }

  function sorting(keyOf, direction) {
    const step = (rows) => rows.sort((a, b) => direction * compare(keyOf(a), keyOf(b)));
    return Object.assign(step, { needsAllRows: true });
  }

  const defined = (rows) => rows.filter((row) => row !== undefined);

  /** For each method, how many arguments it takes before its options, and the step that it makes. */
  const METHODS = {
    filter: [1, (test) => (rows) => rows.filter((row) => test(row))],
    map: [1, (project) => (rows) => defined(rows.map((row) => project(row)))],
    pluck: [1, (name) => (rows) => defined(rows.map((row) => row?.[name]))],
    flatten: [1, (isShallow) => (rows) => rows.flat(isShallow === true ? 1 : Infinity)],
    sortBy: [1, (keyOf) => sorting(keyOf, 1)],
    sortByDescending: [1, (keyOf) => sorting(keyOf, -1)],
    unwind: [
      2,
      (childrenOf, combine) => (rows) =>
        rows.flatMap((row) =>
          (childrenOf(row) ?? []).map((child) => (combine ? combine(row, child) : child)),
        ),
    ],
  };

  const apply = (steps, rows) => steps.reduce((each, step) => step(each), rows);

  function append(rows, more) {
    more.forEach((row) => {
      rows.push(row);
    });
  }

  /** Reads one page of documents. A later page that is not accepted ends the query early. */
  function read(pageSize, continuation, callback, onPage) {
    const link = collection.getSelfLink();
    return collection.readDocuments(link, { pageSize, continuation }, (error, rows, more) =>
      error ? callback(error, undefined, {}) : onPage(rows, more.continuation),
    );
  }

  /** Fills a page of results. It ends after a whole document, so that the feed's token fits it. */
  function stream(steps, pageSize, start, callback) {
    const results = [];
    const finish = (continuation) => callback(undefined, results, { continuation });

    function from(token) {
      return read(Math.min(pageSize, 1000), token, callback, (documents, next) => {
        let used = 0;
        while (used < documents.length && results.length < pageSize) {
          append(results, apply(steps, [documents[used++]]));
        }
        if (used < documents.length) {
          if (!read(used, token, callback, (_again, exact) => finish(exact))) {
            throw new Error(408, "The script ran out of time within a chained query.");
          }
        } else if (!next || results.length >= pageSize || !from(next)) {
          finish(next);
        }
      });
    }
    return from(start);
  }

  /** Sorts all the results. The token is how many came before. */
  function gather(steps, pageSize, start, callback) {
    const firstSort = steps.findIndex((step) => step.needsAllRows);
    const rows = [];

    function from(token) {
      return read(1000, token, callback, (documents, next) => {
        append(rows, apply(steps.slice(0, firstSort), documents));
        if (!next) {
          const sorted = apply(steps.slice(firstSort), rows);
          const first = Number(start ?? 0);
          const end = first + pageSize;
          const continuation = end < sorted.length ? String(end) : undefined;
          callback(undefined, sorted.slice(first, end), { continuation });
        } else if (!from(next)) {
          throw new Error(408, "The script ran out of time within a chained query.");
        }
      });
    }
    return from(undefined);
  }

  /** With no callback, the results become the response. */
  function respond(error, rows) {
    if (error) {
      throw error;
    }
    collection.response.setBody(rows);
  }

  function run(steps, rest) {
    const callback = rest.find((each) => typeof each === "function") ?? respond;
    const options = rest.find((each) => typeof each === "object") ?? {};
    const asked = options.pageSize ?? DEFAULT_PAGE_SIZE;
    const query = steps.some((step) => step.needsAllRows) ? gather : stream;
    const start = options.continuation || undefined;
    return { isAccepted: query(steps, asked < 1 ? Infinity : asked, start, callback) };
  }

  function chain(steps) {
    const links = {
      value(...rest) {
        return run(steps, rest);
      },
    };
    Object.keys(METHODS).forEach((name) => {
      links[name] = function (...given) {
        return chain(steps.concat(METHODS[name][1].apply(null, given)));
      };
    });
    return links;
  }

  collection.chain = () => chain([]);
  Object.keys(METHODS).forEach((name) => {
    collection[name] = function (...given) {
      const own = name === "flatten" && typeof given[0] !== "boolean" ? 0 : METHODS[name][0];
      return run([METHODS[name][1].apply(null, given.slice(0, own))], given.slice(own));
    };
  });
});
