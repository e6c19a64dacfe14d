package io.orrery.demo;

import java.util.List;
import java.util.SortedMap;

/** What became of each tenant's writes. */
public record Outcome(SortedMap<String, Tally> byTenant) {

  public Tally total() {
    return byTenant.values().stream().reduce(Tally.NONE, Tally::plus);
  }

  public Tally of(String tenant) {
    return byTenant.getOrDefault(tenant, Tally.NONE);
  }

  List<List<Object>> rows() {
    return byTenant.keySet().stream()
        .map(
            name -> List.<Object>of(name, of(name).sent(), of(name).accepted(), of(name).refused()))
        .toList();
  }
}
