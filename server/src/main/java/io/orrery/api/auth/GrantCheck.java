package io.orrery.api.auth;

import io.orrery.api.call.Call;
import io.orrery.api.call.Request;
import io.orrery.engine.access.Grant;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Whether a permission covers a request. What is not named here is not covered. */
record GrantCheck(Grant grant, Call call) {
  private static final int CONTAINER_STEPS = 4;
  private static final Set<String> SCRIPTS = Set.of("sprocs", "triggers", "udfs");

  private static final Set<String> KEYED = Set.of("docs", "conflicts", "operations");

  boolean passes() {
    Request request = call.request();
    ResourcePath subject = request.subject();
    if (subject.isOrreryApi() || request.headers().isTrue(Header.SKIP_BUDGET)) {
      return false;
    }
    if (subject.steps().isEmpty()) {
      return request.verb() == Verb.GET;
    }
    if (!isInContainer(subject)) {
      return false;
    }
    boolean asksForAddresses = !subject.equals(request.path());
    List<String> rest = subject.steps().subList(CONTAINER_STEPS, subject.steps().size());
    if (asksForAddresses || isRouting(rest)) {
      return true;
    }
    return (grant.writes() || Intent.onlyReads(request)) && covers(rest);
  }

  private boolean isInContainer(ResourcePath path) {
    if (!path.shape().startsWith("/dbs/*/colls/*")) {
      return false;
    }
    return call.engine()
        .catalog()
        .containerByRid(grant.containerRid())
        .filter(
            container ->
                path.isByRid()
                    ? path.id(1).equals(container.rid())
                    : path.id(0).equals(container.database().name())
                        && path.id(1).equals(container.name()))
        .isPresent();
  }

  /** What an SDK must read before anything else. Statistics would name other keys. */
  private boolean isRouting(List<String> rest) {
    Request request = call.request();
    return Intent.asksForPlan(request)
        || (Intent.onlyReads(request)
            && !request.headers().isTrue(Header.POPULATE_PARTITION_STATISTICS)
            && (rest.isEmpty() || rest.get(0).equals("pkranges")));
  }

  private boolean covers(List<String> rest) {
    if (grant.coversWholeContainer()) {
      return true;
    }
    if (rest.isEmpty()) {
      return false;
    }
    boolean runsProcedure = rest.size() == 2 && call.request().verb() == Verb.POST;
    boolean isScript = SCRIPTS.contains(rest.get(0));
    if (!grant.child().isEmpty()) {
      // A procedure can reach items, so running one takes a permission on the container.
      return !runsProcedure
          && rest.equals(grant.child())
          && (isScript || (namesKey() && keepsId() && !call.path().isByRid()));
    }
    return namesKey() && (isScript ? runsProcedure : KEYED.contains(rest.get(0)));
  }

  /** Every handler confines itself to the key in this header. */
  private boolean namesKey() {
    return call.keyHeader().equals(Optional.ofNullable(grant.key()));
  }

  private boolean keepsId() {
    return call.request().verb() != Verb.PUT
        || call.body().requiredString("id").equals(grant.child().get(1));
  }
}
