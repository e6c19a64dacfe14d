import assert from "node:assert/strict";
import { after, test } from "node:test";
import { EncryptionQueryBuilder } from "@azure/cosmos";
import { database, newClient, refused, send, uniqueName } from "../harness.js";

const algorithm = "AEAD_AES_256_CBC_HMAC_SHA256";
const reversed = async (_id, _algorithm, key) => Uint8Array.from(key).reverse();
const vault = {
  encryptionKeyResolverName: "AZURE_KEY_VAULT",
  wrapKey: reversed,
  unwrapKey: reversed,
};
const wrapping = (name) => ({ type: "AZURE_KEY_VAULT", name, value: name, algorithm: "RSA-OAEP" });

function encrypting() {
  const client = newClient({ clientEncryptionOptions: { keyEncryptionKeyResolver: vault } });
  after(() => client.dispose());
  return client.database(database.id);
}

test("a property is stored encrypted, and found after its key is rewrapped", async () => {
  const secure = encrypting();
  await secure.createClientEncryptionKey("main", algorithm, wrapping("first"));
  const path = {
    path: "/card",
    clientEncryptionKeyId: "main",
    encryptionType: "Deterministic",
    encryptionAlgorithm: algorithm,
  };
  const { container, resource: definition } = await secure.containers.create({
    id: uniqueName("c"),
    partitionKey: "/id",
    throughput: 30000,
    clientEncryptionPolicy: { includedPaths: [path], policyFormatVersion: 2 },
  });
  await container.items.create({ id: "a", card: "4111" });
  await secure.rewrapClientEncryptionKey("main", wrapping("second"));

  const byCard = new EncryptionQueryBuilder("SELECT * FROM c WHERE c.card = @card");
  byCard.addParameter("@card", "4111", "/card");
  const found = await encrypting().container(container.id).items.getEncryptionQueryIterator(byCard);
  assert.equal((await found.fetchAll()).resources[0].card, "4111");
  const plain = database.container(container.id);
  assert.notEqual((await plain.item("a", "a").read()).resource.card, "4111");
  const stored = await send("GET", `/dbs/${database.id}/clientencryptionkeys/main`);
  assert.equal(stored.body.keyWrapMetadata.name, "second");

  await plain.replace({ ...definition, defaultTtl: 60 });
  await refused(400, plain.replace({ ...definition, clientEncryptionPolicy: undefined }));
});
