// Follows the server's `audit` prompt step by step, with a plain rule where a model would judge.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, path] = process.argv.slice(2);
const seen = { wireErrors: [], resources: {} };
const transport = new StdioClientTransport({ command, env: process.env });
transport.setProtocolVersion = (version) => (seen.protocol = version);
const client = new Client({ name: "recipe", version: "1" });
client.onerror = (error) => seen.wireErrors.push(String(error));
await client.connect(transport);
await client.listTools(); // From here on, the SDK checks each reply against its output schema.

async function call(name, args) {
  const result = await client.callTool({ name: `graveyard_${name}`, arguments: args });
  if (result.isError) throw new Error(result.content[0].text);
  return result.structuredContent;
}

async function judge(profile) {
  const { files } = await call("extract_evidence", { path: profile.path });
  const text = `${files[0].path} has ${files[0].lines} lines.`;
  const citations = [{ commit: profile.commit, path: files[0].path, line: files[0].lines }];
  const agents = ["git-forensics", "code-health", "intent-drift", "architecture"].map((name) => ({
    name,
    status: "ok",
    findings: [{ id: `${name}/size`, text, citations, strength: 0.5, supports: ["REVIVE"] }],
  }));
  const assessed = await call("assess_completeness", { findings: { repo: profile.name, agents } });
  return {
    ...assessed,
    path: profile.path,
    verdict: "REVIVE",
    summary: "Small and dormant.",
    reasons: [{ text, citations }],
    nextAction: `Open ${files[0].path}.`,
    selfVerifyState: "verified",
    originalVerdict: null,
  };
}

const startedAt = new Date().toISOString();
const recipe = await client.getPrompt({ name: "audit", arguments: { path } });
const named = recipe.messages[0].content.text.match(/graveyard:\/\/[a-z/-]+/g);
const listed = (await client.listResources()).resources.map(({ uri }) => uri);
for (const uri of [...named, ...listed]) {
  seen.resources[uri] = (await client.readResource({ uri })).contents[0].mimeType;
}
const { scannedPath, profiles } = await call("discover", { path });
const verdicts = await Promise.all(profiles.map(judge));
const completedAt = new Date().toISOString();
seen.report = await call("generate_report", { verdicts, scannedPath, startedAt, completedAt });
seen.offline = (await call("scan", { path })).verdicts.map(({ repo }) => repo);
seen.refusal = await call("discover", { path: `${path}/nowhere` }).catch(String);
await client.close();
console.log(JSON.stringify(seen));
