// Stores a few orders, and shows what a query costs with and without the partition key.
import { CosmosClient } from "@azure/cosmos";

const WELL_KNOWN_KEY =
  "C2y6yDjf5/R+ob0N8A7Cgv30VRDJIWEHLM+4QDU5DE2nQ9nDuVTqobD4b8mGGyPMbIZnqyMsEcaGQy67XIw/Jw==";

const client = new CosmosClient({
  endpoint: process.env.ORRERY_ENDPOINT ?? "http://127.0.0.1:8081",
  key: process.env.ORRERY_ACCOUNT_KEY ?? WELL_KNOWN_KEY,
});

const { database } = await client.databases.createIfNotExists({ id: "example" });
const { container } = await database.containers.createIfNotExists({
  id: "orders",
  partitionKey: "/customerId",
  throughput: 50_000, // Five physical partitions.
});

for (let number = 0; number < 20; number++) {
  const customerId = `customer-${number % 10}`;
  await container.items.upsert({ id: `${number}`, customerId, email: `${customerId}@example.com` });
}

for (const [property, value] of [
  ["customerId", "customer-3"],
  ["email", "customer-3@example.com"],
]) {
  const query = `SELECT * FROM c WHERE c.${property} = @value`;
  const { resources, requestCharge } = await container.items
    .query({ query, parameters: [{ name: "@value", value }] })
    .fetchAll();
  console.log(`By ${property}: ${resources.length} orders, ${requestCharge.toFixed(1)} RU`);
}
client.dispose();
