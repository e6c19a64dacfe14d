import java.time.Instant;
import java.util.List;
import java.util.Random;

/**
 * Prints the made-up tickets of a help desk: {@code java Generate.java [COUNT] > tickets.jsonl}.
 */
public final class Generate {
  private static final int TENANTS = 120;
  private static final int USERS_PER_TENANT = 40;
  private static final List<String> STATUSES = List.of("open", "waiting", "closed", "closed");
  private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
  private static final long SECONDS_A_YEAR = 365L * 24 * 3600;
  private static final String TICKET =
      "{\"id\":\"t%06d\",\"tenantId\":\"%s\",\"userId\":\"%s-u%02d\",\"day\":\"%s\","
          + "\"status\":\"%s\",\"priority\":%d%s}\n";

  private Generate() {}

  public static void main(String[] args) {
    int count = args.length == 0 ? 2000 : Integer.parseInt(args[0]);
    var random = new Random(1);
    for (int number = 0; number < count; number++) {
      String tenant = tenant(random);
      System.out.printf(
          TICKET,
          number,
          tenant,
          tenant,
          random.nextInt(USERS_PER_TENANT),
          START.plusSeconds(SECONDS_A_YEAR * number / count).toString().substring(0, 10),
          STATUSES.get(random.nextInt(STATUSES.size())),
          1 + random.nextInt(4),
          random.nextInt(3) == 0 ? ",\"team\":\"billing\"" : "");
    }
  }

  /** One tenant is huge, one is middling, and the rest are small. */
  private static String tenant(Random random) {
    double lot = random.nextDouble();
    if (lot < 0.4) {
      return lot < 0.3 ? "contoso" : "fabrikam";
    }
    return "org" + random.nextInt(TENANTS - 2);
  }
}
