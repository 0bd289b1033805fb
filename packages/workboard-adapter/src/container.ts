import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { confine } from "@openclaw/worktrees-core/gateway";
import { textSchema } from "@openclaw/worktrees-core/protocol";
import * as z from "zod/mini";
import { pathSchema } from "./card.ts";
import { refuseUnless } from "./refusal.ts";

/** Start the container with this label, set to `sandboxHash(request)`. */
export const SANDBOX_HASH_LABEL = "openclaw.worktrees.sandboxHash";

/** The container that the host's present config asks for. */
export const containerRequestSchema = z.strictObject({
  /** The one session that may use it. */
  sessionKey: textSchema,
  image: textSchema,
  network: textSchema,
  mounts: z.array(z.strictObject({ source: pathSchema, target: textSchema, writable: z.boolean() })),
  /** The rest of its policy, such as further arguments of `docker run`. Only hashed. */
  options: z.array(z.string()),
});
export type ContainerRequest = z.infer<typeof containerRequestSchema>;

const listSchema = z.nullable(z.array(z.unknown()));

/** What we read of one element of `docker inspect`'s output. */
export const inspectionSchema = z.object({
  State: z.object({ Running: z.boolean(), Paused: z.boolean() }),
  Config: z.object({ Image: z.string(), Labels: z.nullable(z.record(z.string(), z.string())) }),
  HostConfig: z.object({
    Privileged: z.boolean(),
    NetworkMode: z.string(),
    PidMode: z.string(),
    IpcMode: z.string(),
    UTSMode: z.string(),
    UsernsMode: z.string(),
    CapAdd: listSchema,
    Devices: listSchema,
    DeviceCgroupRules: listSchema,
    VolumesFrom: listSchema,
    SecurityOpt: z.nullable(z.array(z.string())),
  }),
  Mounts: z.array(
    z.object({ Type: z.string(), Source: z.optional(z.string()), Destination: z.string(), RW: z.boolean() }),
  ),
});
type Inspection = z.infer<typeof inspectionSchema>;

function canonical(mounts: { source?: string; target: string; writable: boolean }[]): string[] {
  return mounts.map(({ source, target, writable }) => JSON.stringify([source, target, writable])).sort();
}

export function sandboxHash({ sessionKey, image, network, mounts, options }: ContainerRequest): string {
  const text = JSON.stringify([sessionKey, image, network, canonical(mounts), options]);
  return createHash("sha256").update(text).digest("hex");
}

async function checkMounts({ mounts }: ContainerRequest, workspace: string): Promise<void> {
  let mounted = false;
  for (const { source, writable } of mounts) {
    const real = await confine(await realpath(source), [workspace]);
    refuseUnless(real, "external-mount", `The sandbox mounts ${source}, outside the workspace. Remove that.`);
    mounted ||= real === workspace && writable;
  }
  refuseUnless(mounted, "workspace-not-mounted", `The sandbox must mount ${workspace} for writing.`);
}

/**
 * Docker Desktop reports a mount by its path in Docker's virtual machine. Where the reported path exists on this
 * machine too, it is a folder of the host's, and so not the one without the prefix.
 */
function onHost(source: string): string {
  const [, path] = source.match(/^\/(?:host_mnt|run\/desktop\/mnt\/host)(\/.*)$/s) ?? [];
  if (path === undefined || existsSync(source)) return source;
  if (process.platform !== "win32") return path;
  return path.replace(/^\/(\w)/, (_, drive: string) => `${drive.toUpperCase()}:`).replaceAll("/", "\\");
}

/** The settings by which a container reaches the host or another container. */
function waysOut(config: Inspection["HostConfig"]): string[] {
  const namespaces = ["NetworkMode", "PidMode", "IpcMode", "UTSMode", "UsernsMode"] as const;
  const grants = ["CapAdd", "Devices", "DeviceCgroupRules", "VolumesFrom"] as const;
  return [
    ...(config.Privileged ? ["Privileged"] : []),
    ...namespaces.filter((name) => /^(host$|container:)/.test(config[name])),
    ...grants.filter((name) => config[name]?.length),
    ...(config.SecurityOpt ?? []).filter((option) => /[=:](unconfined|disable)$/.test(option)),
  ];
}

/** A label says only what was once asked for, so what the container really has is checked as well. */
export async function checkContainer(
  request: ContainerRequest,
  live: Inspection | null,
  workspace: string,
): Promise<void> {
  await checkMounts(request, workspace);
  refuseUnless(
    live?.State.Running && !live.State.Paused,
    "container-not-running",
    "The sandbox's container is not running. Start it.",
  );
  refuseUnless(
    live.Config.Labels?.[SANDBOX_HASH_LABEL] === sandboxHash(request),
    "container-stale",
    "The container was made for other mounts, another policy or another session. Recreate it.",
  );
  const ways = waysOut(live.HostConfig);
  refuseUnless(
    ways.length === 0,
    "container-privileged",
    `The container can reach beyond itself through ${ways.join(", ")}. Recreate it without that.`,
  );
  const stored = live.Mounts.filter(({ Type }) => Type !== "tmpfs");
  const mounts = stored.map(({ Source, Destination, RW }) => ({
    source: Source && onHost(Source),
    target: Destination,
    writable: RW,
  }));
  refuseUnless(
    live.Config.Image === request.image &&
      live.HostConfig.NetworkMode === request.network &&
      stored.every(({ Type }) => Type === "bind") &&
      isDeepStrictEqual(canonical(mounts), canonical(request.mounts)),
    "container-mismatch",
    "The container's image, network or mounts are not those that were asked for. Recreate it.",
  );
}
