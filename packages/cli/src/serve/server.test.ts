import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { script } from "../../../core/test/repository.ts";
import { openServer } from "../../test/server.ts";
import { connect, connectParams, dial } from "../../test/socket.ts";
import { LIMITS } from "./limits.ts";
import { startServer } from "./server.ts";

const SLOW_SETUP = { ".openclaw/worktree-setup.sh": script("echo started\nexec sleep 100") };
const isOutput = ({ payload }) => payload?.progress?.output;

async function get(url, options = {}) {
  const [response] = await once(request(url, options).end(), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("the page is served under a strict policy, and nothing beside it", async () => {
  const { server, dir } = await openServer();
  writeFileSync(join(dir, "page-secret.txt"), "secret");
  const { status, headers, body } = await get(server.url);
  expect([status, body]).toEqual([200, "<title>Worktrees</title>"]);
  expect(headers["content-security-policy"]).toMatch(
    /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
  );
  for (const path of ["/../page-secret.txt", "/%2e%2e/page-secret.txt", "/%", "/%00", "//"]) {
    expect((await get(server.url, { path })).body, path).not.toBe("secret");
  }
  expect((await get(server.url, { method: "POST" })).status).toBe(405);
});

test("a foreign Host or Origin gets neither the page nor the socket", async () => {
  const { server } = await openServer();
  const { port, origin } = new URL(server.url);
  for (const headers of [
    { host: `other.invalid:${port}` },
    { host: `localhost.other.invalid:${port}`, origin: `http://localhost.other.invalid:${port}` },
    { origin: "http://other.invalid" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
  ]) {
    expect((await get(server.url, { headers })).status).toBe(403);
    await expect(dial(server.url, { headers })).rejects.toThrow("403");
  }
  await dial(server.url, { origin });
  await dial(server.url, { headers: { host: `localhost:${port}`, origin: `http://localhost:${port}` } });
});

test("a mistake in the handshake ends the connection, and what follows it does not run", async () => {
  const { server, worktrees, repo } = await openServer();
  const good = connectParams(server.token, ["operator.admin"]);
  for (const [method, params, code] of [
    ["worktrees.list", {}, "CONNECT_REQUIRED"],
    ["connect", { ...good, auth: { token: "wrong" } }, "AUTH_TOKEN_MISMATCH"],
    ["connect", { ...good, auth: undefined }, "AUTH_TOKEN_MISMATCH"],
    ["connect", { ...good, minProtocol: 5, maxProtocol: 5 }, "PROTOCOL_MISMATCH"],
    ["connect", { ...good, role: "node" }, "INVALID_PARAMS"],
  ]) {
    const client = await dial(server.url);
    const id = client.request(method, params);
    client.request("connect", good);
    client.request("worktrees.create", { repoRoot: repo });
    expect((await client.answer(id)).error).toMatchObject({ code: "INVALID_REQUEST", details: { code } });
    expect([await client.closed, client.frames.length]).toEqual([1008, 2]);
  }
  expect(await worktrees.list()).toEqual([]);
});

test("a client has the scopes that it asked for, and gets the events that they allow", async () => {
  const { server, repo } = await openServer({ ".openclaw/worktree-setup.sh": script("echo private") });
  const stranger = await dial(server.url);
  const [none, reader, admin] = await Promise.all(
    [[], ["operator.read", "unknown"], ["operator.admin"]].map((scopes) => connect(server, scopes)),
  );
  expect(reader.hello.auth.scopes).toEqual(["operator.read"]);
  expect((await reader.call("worktrees.create", { repoRoot: repo })).error.code).toBe("FORBIDDEN");
  expect((await admin.call("worktrees.create", { repoRoot: repo })).ok).toBe(true);
  await reader.frame(({ event }) => event === "worktrees.changed");
  expect((await none.call("worktrees.list")).error.code).toBe("FORBIDDEN");

  const news = ({ frames }) =>
    new Set(frames.map(({ event }) => event).filter((name) => /^worktrees/.test(name)));
  expect([stranger, none, reader].map(news)).toEqual([new Set(), new Set(), new Set(["worktrees.changed"])]);
  expect(admin.frames.find(isOutput).payload.progress.message).toContain("private");
});

test("bad frames and bad params get an error, and the connection goes on", async () => {
  const { server, worktrees } = await openServer();
  const client = await connect(server);
  const garbage = ["", "{", "null", "[]", '{"type":"res"}', '{"type":"req","id":7}', Buffer.from([255, 0])];
  for (const frame of garbage) client.socket.send(frame);
  client.socket.send('{"type":"req","id":"mine"}');
  expect((await client.answer("mine")).error.message).toMatch(/^Invalid frame: method/);
  expect(client.frames.filter(({ id }) => id === "invalid")).toHaveLength(garbage.length);

  const keys = fc.constantFrom("id", "ids", "repoRoot", "name", "baseRef", "force", "__proto__");
  const params = fc.oneof(fc.jsonValue(), fc.dictionary(keys, fc.jsonValue({ stringUnit: "binary-ascii" })));
  const methods = fc.constantFrom(...client.hello.features.methods, "connect", "toString");
  const calls = fc.sample(fc.tuple(methods, params), { seed: 6, numRuns: LIMITS.calls });
  const answers = await Promise.all(calls.map((call) => client.call(...call)));
  for (const [number, { ok, error }] of answers.entries()) {
    if (!ok)
      expect(error.details, `${JSON.stringify(calls[number])}: ${error.message}`).toMatchObject({
        code: expect.not.stringMatching(/^io$/),
        hint: expect.any(String),
      });
  }
  expect((await client.call("worktrees.list")).payload).toEqual({ worktrees: await worktrees.list() });
});

test("a frame past the limit closes that connection only", async () => {
  const { server } = await openServer();
  const [client, other] = await Promise.all([connect(server), connect(server)]);
  client.request("worktrees.diff", { id: "x".repeat(LIMITS.frameBytes) });
  expect(await client.closed).toBe(1009);
  expect((await other.call("worktrees.list")).ok).toBe(true);
});

test("requests past the limit are refused at once", async () => {
  const { server, repo } = await openServer(SLOW_SETUP);
  const client = await connect(server);
  for (let count = 0; count < LIMITS.calls; count++)
    client.request("worktrees.create", { repoRoot: repo, name: "slow" });
  expect((await client.call("worktrees.list")).error).toMatchObject({ code: "UNAVAILABLE", retryable: true });
});

test.each([
  ["the client drops", ({ client }) => client.socket.terminate()],
  ["the server closes", ({ server }) => server.close()],
])("a create is undone when %s in mid-call", async (_, interrupt) => {
  const { server, repo, git, worktrees } = await openServer(SLOW_SETUP);
  const client = await connect(server);
  client.request("worktrees.create", { repoRoot: repo, name: "slow" });
  await client.frame(isOutput);
  await interrupt({ client, server });
  await vi.waitFor(() => expect(git(repo, "branch", "--list", "openclaw/*")).toBe(""), 30_000);
  expect(await worktrees.list()).toEqual([]);
  expect((await worktrees.create({ repoRoot: repo, name: "slow" })).status).toBe("active");
});

test("a port in use is an error that says what to do", async () => {
  const { server, options } = await openServer();
  await expect(startServer({ ...options, port: Number(new URL(server.url).port) })).rejects.toMatchObject({
    message: expect.stringContaining("EADDRINUSE"),
    hint: expect.stringContaining("--port"),
  });
});
