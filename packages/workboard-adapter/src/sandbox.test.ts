import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { confinedSandbox, containerFor } from "../test/board.ts";
import { checkSandbox } from "./sandbox.ts";

const outside = realpathSync(mkdtempSync(join(tmpdir(), "sandbox-")));
const workspace = join(outside, "workspace");
mkdirSync(join(workspace, "cache"), { recursive: true });
symlinkSync(outside, join(workspace, "out"));
afterAll(() => rmSync(outside, { recursive: true }));

const GOOD = confinedSandbox(workspace);
const [MOUNT] = GOOD.request.mounts;
const extra = (source) => [MOUNT, { source, target: "/extra", writable: false }];

/** The good facts with one of them changed. `both` changes the request, and recreates the container for it. */
function changed(path, value) {
  const facts = structuredClone(GOOD);
  const keys = path.replace(/^both/, "request").split(".");
  const last = keys.pop();
  keys.reduce((object, key) => object[key], facts)[last] = value;
  return path.startsWith("both") ? { ...facts, container: containerFor(facts.request) } : facts;
}

test.each([
  ["elevated", { global: true, agent: false }],
  ["elevated", { global: false, agent: true }],
  ["exec", { host: "gateway", sessionHost: "sandbox", sessionNode: null }],
  ["sessionVisibility", "self"],
  ["allowedTools", [...GOOD.allowedTools, "workboard_comment", "web_fetch"]],
  ["both.mounts", extra(join(workspace, "cache"))],
  ["both.network", "bridge"],
  ["container.Mounts.1.Source", `/host_mnt${workspace}`],
])("%s may be %j", async (path, value) => {
  await expect(checkSandbox(changed(path, value), workspace)).resolves.toBeUndefined();
});

test("the facts in the docs pass", async () => {
  const page = readFileSync(new URL("../../../docs/hosts.md", import.meta.url), "utf8");
  const example = page
    .match(/```js\n(const request.*?)```/s)[1]
    .replace('"/srv/app"', JSON.stringify(workspace));
  const facts = new Function("container", `${example} return facts;`)(null);
  facts.container = containerFor(facts.request);
  await expect(checkSandbox(facts, workspace)).resolves.toBeUndefined();
});

test.each([
  ["not-sandboxed", "sandboxed", false],
  ["backend-not-docker", "backend", "ssh"],
  ["sandbox-shared", "scope", "shared"],
  ["sandbox-shared", "scope", "agent"],
  ["sandbox-shared", "sandboxRequired", true],
  ["sandbox-read-only", "workspaceAccess", "ro"],
  ["sandbox-read-only", "workspaceAccess", "none"],
  ["dangerous-option", "dangerousOptions", ["dangerouslyAllowExternalBindSources"]],
  ["elevated-exec", "elevated.global", true],
  ["node-exec", "exec.sessionNode", "laptop"],
  ["host-exec", "exec.host", "gateway"],
  ["host-exec", "exec.sessionHost", "node"],
  ["host-exec", "exec.sessionHost", ""],
  ["host-control", "allowHostControl", true],
  ["host-wide-sessions", "sessionVisibility", "agent"],
  ["host-wide-sessions", "sessionVisibility", "all"],
  ["host-wide-sessions", "sessionVisibility", "new-kind"],
  ["workboard-tools-missing", "allowedTools", GOOD.allowedTools.slice(1)],
  ["unclassified-tools", "allowedTools", null],
  ...[
    "*",
    "group:plugins",
    "sessions_spawn",
    "github__create_pr",
    "workboard__run",
    "workboard_*",
    "workboard_host_shell",
  ].map((tool) => ["unclassified-tools", "allowedTools", [...GOOD.allowedTools, tool]]),
  ["external-mount", "both.mounts", extra(outside)],
  ["external-mount", "both.mounts", extra(`${workspace}/out`)],
  ["external-mount", "both.mounts", extra(`${workspace}/..`)],
  ["workspace-not-mounted", "both.mounts", []],
  ["workspace-not-mounted", "both.mounts.0.writable", false],
  ["container-not-running", "container", null],
  ["container-not-running", "container.State.Running", false],
  ["container-not-running", "container.State.Paused", true],
  ["container-stale", "container.Config.Labels", null],
  ["container-stale", "request.sessionKey", "another"],
  ["container-stale", "request.options", []],
  ["container-stale", "request.mounts.0.target", "/elsewhere"],
  ["container-privileged", "container.HostConfig.Privileged", true],
  ["container-privileged", "both.network", "host"],
  ["container-privileged", "both.network", "container:other"],
  ...["PidMode", "IpcMode", "UTSMode", "UsernsMode"].map((mode) => [
    "container-privileged",
    `container.HostConfig.${mode}`,
    "host",
  ]),
  ["container-privileged", "container.HostConfig.CapAdd", ["SYS_ADMIN"]],
  ["container-privileged", "container.HostConfig.Devices", [{ PathOnHost: "/dev/fuse" }]],
  ["container-privileged", "container.HostConfig.DeviceCgroupRules", ["b *:* rwm"]],
  ["container-privileged", "container.HostConfig.VolumesFrom", ["other"]],
  ["container-privileged", "container.HostConfig.SecurityOpt", ["seccomp=unconfined"]],
  ["container-mismatch", "container.Config.Image", "other"],
  ["container-mismatch", "container.HostConfig.NetworkMode", "bridge"],
  ["container-mismatch", "container.Mounts.1.Source", outside],
  ["container-mismatch", "container.Mounts.1.Source", `/host_mnt${outside}`],
  ["container-mismatch", "container.Mounts.1.RW", false],
  ["container-mismatch", "container.Mounts.1.Type", "volume"],
  ["container-mismatch", "container.Mounts.0.Type", "bind"],
  ["sandbox-unknown", "newSetting", true],
  ["sandbox-unknown", "container.HostConfig.Privileged", undefined],
  ...Object.keys(GOOD).map((fact) => ["sandbox-unknown", fact, undefined]),
])("%s: %s alone is %j", async (code, path, value) => {
  await expect(checkSandbox(changed(path, value), workspace)).rejects.toMatchObject({ code });
});
