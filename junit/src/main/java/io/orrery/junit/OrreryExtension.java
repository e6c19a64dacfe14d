package io.orrery.junit;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.jupiter.api.extension.TestInstancePreConstructCallback;
import org.junit.platform.commons.support.AnnotationSupport;

/** What {@link WithOrrery} does. */
final class OrreryExtension
    implements BeforeAllCallback,
        TestInstancePreConstructCallback,
        BeforeEachCallback,
        AfterEachCallback,
        ParameterResolver {

  private static final Map<Launch, Orrery> SERVERS = new ConcurrentHashMap<>();

  @Override
  public void beforeAll(ExtensionContext context) {
    publish(context);
  }

  /** With one instance for the whole class, it is made, and Spring starts, before beforeAll. */
  @Override
  public void preConstructTestInstance(
      TestInstanceFactoryContext factory, ExtensionContext context) {
    publish(context);
  }

  private static void publish(ExtensionContext context) {
    Orrery orrery = serverOf(context);
    System.setProperty("orrery.endpoint", orrery.endpoint());
    System.setProperty("orrery.key", orrery.key());
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    if (settingsOf(context).resetBeforeEach()) {
      serverOf(context).reset();
    }
  }

  /** Failures that one test asked for and did not meet must not strike the next. */
  @Override
  public void afterEach(ExtensionContext context) {
    serverOf(context).cancelFailures();
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Orrery.class;
  }

  @Override
  public Orrery resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return serverOf(context);
  }

  private static Orrery serverOf(ExtensionContext context) {
    WithOrrery settings = settingsOf(context);
    return SERVERS.computeIfAbsent(
        new Launch(List.of(settings.flags()), settings.key()), Launch::start);
  }

  /** The annotation of the test's class or, for a nested one, of the nearest class around it. */
  private static WithOrrery settingsOf(ExtensionContext context) {
    return AnnotationSupport.findAnnotation(context.getTestClass(), WithOrrery.class)
        .orElseGet(() -> settingsOf(context.getParent().orElseThrow()));
  }
}
