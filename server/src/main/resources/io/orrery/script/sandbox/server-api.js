// Cosmos DB's server-side API, for one run of a stored procedure or trigger.
//
// Calls to the collection are queued. Once the script's own code has returned, the interpreter
// calls step() until nothing is left: it sends the queue to the server and runs the callbacks.
(function (global, input, ask, addChainedQueries) {
  const MAX_QUEUED_CALLS = 10000;
  const MAX_QUEUED_CHARS = 8 << 20;
  const CALLS_PER_STEP = 100;
  const MAX_LOG_CHARS = 8192;

  const stringify = JSON.stringify;
  const parse = JSON.parse;
  const now = Date.now;
  const NativeError = Error;
  const acceptUntil = now() + input.acceptingMillis;
  const queue = [];
  let queuedChars = 0;
  let serverHasEnough = false;
  let failure;
  let log = "";

  // Azure's engine has Error(number, message) as well as Error(message).
  function NumberedError(first, second) {
    const numbered = typeof first === "number" && second !== undefined;
    const error = new NativeError(numbered ? second : first);
    if (numbered) {
      error.number = first;
    }
    return error;
  }
  NumberedError.prototype = NativeError.prototype;
  NumberedError.captureStackTrace = NativeError.captureStackTrace;

  function fail(error) {
    failure = failure ?? { text: describe(error), number: error?.number };
  }

  function describe(error) {
    if (!(error instanceof NativeError)) {
      return typeof error === "object" ? stringify(error) : String(error);
    }
    const frames = String(error.stack ?? "").match(/script\.js:\d+/g) ?? [];
    const trace = frames.slice(0, 10).join(", ");
    return trace ? `${error}\r\nStack trace: ${trace}` : String(error);
  }

  function guarded(work) {
    try {
      work();
    } catch (error) {
      fail(error);
    }
  }

  /** A request or a response. Only a body that the script has set goes back to the server. */
  function message(body) {
    const values = new Map();
    let isSet = false;
    const api = {
      getBody: () => body,
      setBody(value) {
        body = value;
        isSet = true;
      },
      appendBody: (value) => api.setBody(body === undefined ? value : body + value),
      getValue: (name) => values.get(name),
      setValue: (name, value) => void values.set(name, value),
      appendValue: (name, value) => void values.set(name, (values.get(name) ?? "") + value),
    };
    return { api, changed: () => (isSet ? body : undefined) };
  }

  const request = message(input.request ?? input.arguments);
  const response = message(input.response);
  request.api.getOperationType = () => input.operationType ?? "ExecuteJavaScript";

  /** Queues a call, and says whether there is time and room for it. */
  function enqueue(method, link, body, options, callback) {
    if (typeof options === "function") {
      return enqueue(method, link, body, undefined, options);
    }
    if (typeof link !== "string") {
      throw NumberedError(400, "The link must be a string, such as getSelfLink() gives.");
    }
    const crowded = queue.length >= MAX_QUEUED_CALLS || queuedChars > MAX_QUEUED_CHARS;
    if (crowded || serverHasEnough || now() > acceptUntil) {
      return false;
    }
    const text = stringify({ method, link, body, options });
    queue.push({ text, callback });
    queuedChars += text.length;
    return true;
  }

  const asObject = (document) => (typeof document === "string" ? parse(document) : document);
  const withBody = (method) => (link, body, options, callback) =>
    enqueue(method, link, asObject(body), options, callback);
  const withoutBody = (method) => (link, options, callback) =>
    enqueue(method, link, undefined, options, callback);

  const collection = {
    getSelfLink: () => input.selfLink,
    getAltLink: () => input.altLink,
    createDocument: withBody("create"),
    upsertDocument: withBody("upsert"),
    replaceDocument: withBody("replace"),
    patchDocument: withBody("patch"),
    readDocument: withoutBody("read"),
    deleteDocument: withoutBody("delete"),
    readDocuments: withoutBody("query"),
    queryDocuments(link, query, options, callback) {
      const spec = typeof query === "object" && query ? query : { query };
      return enqueue("query", link, spec, options, callback);
    },
    request: request.api,
    response: response.api,
  };
  addChainedQueries(collection);

  function deliver(result, callback) {
    if (result.status === undefined) {
      callback?.(undefined, result.resource, {
        continuation: result.continuation,
        notModified: result.notModified,
      });
      return;
    }
    const error = NumberedError(result.status, result.message);
    error.body = result.message;
    if (!callback) {
      throw error;
    }
    callback(error, undefined, {});
  }

  function format(first, ...rest) {
    const show = (value) => (typeof value === "object" ? stringify(value) : String(value));
    const head = show(first).replace(/%[sdj]/g, (mark) =>
      rest.length > 0 ? show(rest.shift()) : mark,
    );
    return [head].concat(rest.map(show)).join(" ");
  }

  const context = {
    getCollection: () => collection,
    getRequest: () => request.api,
    getResponse: () => response.api,
    abort(error) {
      fail(error);
      throw error;
    },
  };

  Object.assign(global, {
    __: collection,
    getContext: () => context,
    Error: NumberedError,
    console: {
      log(...values) {
        log = (log + format.apply(null, values)).slice(0, MAX_LOG_CHARS);
      },
    },
    ErrorCodes: {
      BadRequest: 400,
      Forbidden: 403,
      NotFound: 404,
      Conflict: 409,
      PreconditionFailed: 412,
      RequestEntityTooLarge: 413,
      RetryWith: 449,
      InternalServerError: 500,
    },
  });

  return {
    fail,
    start: (entry) => guarded(() => entry.apply(global, input.arguments ?? [])),

    step() {
      if (failure || queue.length === 0) {
        return false;
      }
      const calls = queue.slice(0, CALLS_PER_STEP).map((call) => call.text);
      const answer = parse(ask(`{"calls":[${calls.join(",")}]}`));
      serverHasEnough = answer.enough;
      queue.splice(0, answer.results.length).forEach((call, index) => {
        queuedChars -= call.text.length;
        if (!failure) {
          guarded(() => deliver(answer.results[index], call.callback));
        }
      });
      return true;
    },

    finish() {
      const bodies = failure ? {} : { request: request.changed(), response: response.changed() };
      return stringify(Object.assign(bodies, { error: failure, log }));
    },
  };
});
