/** The connection string, and the shortest program that uses it in each SDK. */

import { fill, h } from '../../ui/dom.js';
import { card, codeBlock } from '../../ui/parts.js';
import { hasOwnKey, WELL_KNOWN_KEY } from '../api/signing.js';

/**
 * @param {string} host with its port
 * @param {string} key
 */
function snippets(host, key) {
  const endpoint = `http://${host}/`;
  const fetchCertificate = `curl -o orrery.pem ${endpoint}_explorer/emulator.pem`;
  return {
    JavaScript: `// npm install @azure/cosmos
import { CosmosClient } from '@azure/cosmos';

const key = '${key}';
const client = new CosmosClient({ endpoint: '${endpoint}', key });
const { database } = await client.databases.createIfNotExists({ id: 'shop' });
const { container } = await database.containers.createIfNotExists({ id: 'orders', partitionKey: '/tenantId' });
await container.items.upsert({ id: '1', tenantId: 'Contoso' });`,

    Java: `// Maven: com.azure:azure-cosmos. Java needs HTTPS, so trust the certificate once:
//   ${fetchCertificate}
//   keytool -importcert -cacerts -alias orrery -file orrery.pem
CosmosClient client = new CosmosClientBuilder()
    .endpoint("https://${host}/")
    .key("${key}")
    .buildClient();
client.createDatabaseIfNotExists("shop");
CosmosDatabase database = client.getDatabase("shop");
database.createContainerIfNotExists("orders", "/tenantId");
database.getContainer("orders").upsertItem(Map.of("id", "1", "tenantId", "Contoso"));`,

    '.NET': `// dotnet add package Microsoft.Azure.Cosmos; dotnet add package Newtonsoft.Json
using Microsoft.Azure.Cosmos;

var key = "${key}";
var client = new CosmosClient("${endpoint}", key,
    new CosmosClientOptions { ConnectionMode = ConnectionMode.Gateway });
Database database = await client.CreateDatabaseIfNotExistsAsync("shop");
Container container = await database.CreateContainerIfNotExistsAsync("orders", "/tenantId");
await container.UpsertItemAsync(new { id = "1", tenantId = "Contoso" });`,

    Python: `# pip install azure-cosmos
from azure.cosmos import CosmosClient, PartitionKey

key = "${key}"
client = CosmosClient("${endpoint}", key)
database = client.create_database_if_not_exists("shop")
container = database.create_container_if_not_exists("orders", PartitionKey(path="/tenantId"))
container.upsert_item({"id": "1", "tenantId": "Contoso"})`,

    Go: `// go get github.com/Azure/azure-sdk-for-go/sdk/data/azcosmos
ctx := context.Background()
key, _ := azcosmos.NewKeyCredential("${key}")
client, _ := azcosmos.NewClientWithKey("${endpoint}", key, nil)
client.CreateDatabase(ctx, azcosmos.DatabaseProperties{ID: "shop"}, nil)
database, _ := client.NewDatabase("shop")
database.CreateContainer(ctx, azcosmos.ContainerProperties{ID: "orders",
    PartitionKeyDefinition: azcosmos.PartitionKeyDefinition{Paths: []string{"/tenantId"}}}, nil)
container, _ := database.NewContainer("orders")
container.UpsertItem(ctx, azcosmos.NewPartitionKeyString("Contoso"), []byte(\`{"id":"1","tenantId":"Contoso"}\`), nil)`,
  };
}

export function connectCard() {
  const key = hasOwnKey() ? '<your account key>' : WELL_KNOWN_KEY;
  const code = h('div', { 'data-snippet': true });
  const tabs = Object.entries(snippets(location.host, key)).map(([language, text]) => {
    const onclick = () => {
      for (const each of tabs) {
        each.ariaPressed = `${each === tab}`;
      }
      fill(code, codeBlock(text));
    };
    const tab = h('button', { type: 'button', onclick }, language);
    return tab;
  });
  tabs[0].click();
  return card(
    'Connect an application',
    codeBlock(`AccountEndpoint=https://${location.host}/;AccountKey=${key};`),
    h(
      'p',
      { class: 'muted' },
      'The same port speaks plain HTTP. For HTTPS, trust ',
      h('a', { href: 'emulator.pem', download: 'orrery.pem' }, 'its certificate'),
      '.',
    ),
    h('div', { class: 'tabs', role: 'group', 'aria-label': 'SDK' }, tabs),
    code,
  );
}
