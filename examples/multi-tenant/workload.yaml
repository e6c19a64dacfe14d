# A help desk with many tenants, of which tickets.jsonl is a sample.
throughput: 12000
items: 150000000
months: 24
sizes:
  - {path: /tenantId, distinct: 4000, largest: 0.3}
  - {path: /userId, distinct: 2000000}
operations:
  - {name: open a ticket, perSecond: 100, create: true}
  - {name: show a ticket, perSecond: 1500, read: [/id, /tenantId]}
  - {name: change its status, perSecond: 100, update: [/status]}
  - name: a tenant's newest
    perSecond: 300
    query: SELECT TOP 20 * FROM c WHERE c.tenantId = @tenant ORDER BY c.day DESC
  - name: a user's tickets
    perSecond: 200
    query: SELECT TOP 20 * FROM c WHERE c.tenantId = @tenant AND c.userId = @user
