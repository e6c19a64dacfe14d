package io.orrery.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a class's tests against Orrery, whose certificate this JVM then trusts. A constructor or
 * method gets the server by declaring an {@link Orrery} parameter, and frameworks find it in the
 * system properties {@code orrery.endpoint} and {@code orrery.key}.
 *
 * <p>Classes with the same flags and key share one server, which ends with the JVM.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(OrreryExtension.class)
public @interface WithOrrery {
  /** More flags for {@code orrery serve}. Unless they say so, it keeps and throttles nothing. */
  String[] flags() default {};

  /** The account key. The default is the one that every emulator uses. */
  String key() default
      "C2y6yDjf5/R+ob0N8A7Cgv30VRDJIWEHLM+4QDU5DE2nQ9nDuVTqobD4b8mGGyPMbIZnqyMsEcaGQy67XIw/Jw==";

  /** Whether to call {@link Orrery#reset} before each test. */
  boolean resetBeforeEach() default false;
}
