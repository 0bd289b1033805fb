// A git server on loopback that answers as one far away would.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import type { Readable, Writable } from "node:stream";
import { ENV } from "./shell.ts";

export interface SlowRemote {
  url: string;
  connections(): number;
  close(): void;
}

function forwardLate(from: Readable, to: Writable, delayMs: number): void {
  // Either end may hang up while data for it is still on its way.
  to.on("error", () => {});
  from.on("data", (chunk) => setTimeout(() => to.write(chunk), delayMs));
  from.on("end", () => setTimeout(() => to.end(), delayMs));
}

/** Every exchange with the repository takes `roundTripMs` longer, and so does the opening of a connection. */
export async function serveSlowly(repository: string, roundTripMs: number): Promise<SlowRemote> {
  let connections = 0;
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => {
    connections++;
    const args = ["daemon", "--inetd", "--export-all", "--log-destination=none", `--base-path=${repository}`];
    const daemon = spawn("git", args, { env: ENV, stdio: ["pipe", "pipe", "ignore"] });
    forwardLate(daemon.stdout, socket, roundTripMs / 2);
    setTimeout(() => forwardLate(socket, daemon.stdin, roundTripMs / 2), roundTripMs);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `git://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    connections: () => connections,
    close: () => server.close(),
  };
}
