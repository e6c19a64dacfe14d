package io.orrery.model.protocol;

/** The HTTP methods of the protocol. Direct mode signs its requests with these too. */
public enum Verb {
  GET,
  HEAD,
  POST,
  PUT,
  PATCH,
  DELETE
}
