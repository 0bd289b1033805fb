import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server as HttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { WorktreeError, type Worktrees } from "@openclaw/worktrees-core";
import { createGateway, type WorkspaceSource } from "@openclaw/worktrees-core/gateway";
import { WebSocketServer } from "ws";
import { Connection } from "./connection.ts";
import { LIMITS } from "./limits.ts";
import { isLocalRequest, pageHandler } from "./page.ts";

interface ServerOptions {
  worktrees: Worktrees;
  /** Default: any free one. */
  port?: number;
  /** Default: 256 random bits. */
  token?: string;
  pageDirectory: string;
  workspaces: WorkspaceSource;
}

export interface Server {
  /** The address of both the page and the socket. */
  url: string;
  token: string;
  /** Drops every client, and returns once their calls are finished or undone. `worktrees` stays open. */
  close(): Promise<void>;
}

async function listen(http: HttpServer, port: number): Promise<number> {
  try {
    await once(http.listen(port, "127.0.0.1"), "listening");
    return (http.address() as AddressInfo).port;
  } catch (cause) {
    const message = `Cannot listen on port ${port}: ${(cause as Error).message}`;
    throw new WorktreeError("io", message, "Choose another with --port, or leave --port out.", { cause });
  }
}

export async function startServer(options: ServerOptions): Promise<Server> {
  const { worktrees, workspaces } = options;
  const token = options.token || randomBytes(32).toString("base64url");
  const closing = new AbortController();
  const gateway = createGateway({ worktrees, workspaces, signal: closing.signal });
  const http = createServer(pageHandler(options.pageDirectory));
  http.maxConnections = LIMITS.connections;
  const port = await listen(http, options.port ?? 0);

  const connections = new Set<Connection>();
  const sockets = new WebSocketServer({
    server: http,
    maxPayload: LIMITS.frameBytes,
    verifyClient: ({ req }, decide) => decide(isLocalRequest(req), 403),
  });
  sockets.on("connection", (socket) => {
    const connection = new Connection(socket, gateway, token);
    connections.add(connection);
    void connection.done.then(() => connections.delete(connection));
  });
  const unsubscribe = gateway.subscribe((event) => {
    for (const connection of connections) connection.broadcast(event);
  });

  return {
    url: `http://127.0.0.1:${port}/`,
    token,
    async close() {
      unsubscribe();
      closing.abort();
      const closed = new Promise((resolve) => http.close(resolve));
      sockets.close();
      http.closeAllConnections();
      for (const socket of sockets.clients) socket.terminate();
      await Promise.all([closed, ...[...connections].map((connection) => connection.done)]);
    },
  };
}
