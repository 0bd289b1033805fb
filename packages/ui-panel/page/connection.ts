import {
  type ConnectParams,
  type GatewayClient,
  type GatewayEvent,
  type Hello,
  PROTOCOL_VERSION,
  type Scope,
  type ServerFrame,
} from "@openclaw/worktrees-core/protocol";
import ReconnectingWebSocket from "partysocket/ws";
import { version } from "../package.json";

export type ConnectionState =
  /** `scopes` is there once it has been connected. */
  | { status: "connecting" | "connected" | "silent" | "reconnecting"; scopes?: string[] }
  | { status: "refused"; reason: string };

interface ConnectOptions {
  url: string;
  token: string;
  scope: Scope;
  onState(state: ConnectionState): void;
}

const LOST = "The connection was lost. The list will show whether the action finished, once it is back.";

/** A server that is suspended keeps its socket open. So it is asked this often, and must have answered by the next time. */
const HEALTH_INTERVAL_MS = 3000;

/** The Gateway's frames and handshake, on a socket that reconnects until its token is refused. */
export function connect({ url, token, scope, onState }: ConnectOptions): GatewayClient {
  const socket = new ReconnectingWebSocket(url, [], {
    minReconnectionDelay: 500,
    maxReconnectionDelay: 3000,
  });
  const pending = new Map<string, PromiseWithResolvers<unknown>>();
  const listeners = new Set<(event: GatewayEvent) => void>();
  let state: ConnectionState = { status: "connecting" };
  let lastId = 0;
  let awaitsAnswer = false;

  function enter(next: ConnectionState): void {
    state = next;
    onState(next);
  }

  function call<T>(method: string, params: unknown): Promise<T> {
    const id = String(++lastId);
    const answer = Promise.withResolvers<unknown>();
    pending.set(id, answer);
    socket.send(JSON.stringify({ type: "req", id, method, params }));
    return answer.promise as Promise<T>;
  }

  async function greet(): Promise<void> {
    const params: ConnectParams = {
      minProtocol: PROTOCOL_VERSION,
      maxProtocol: PROTOCOL_VERSION,
      client: { id: "worktrees-page", version, platform: "web", mode: "ui" },
      role: "operator",
      scopes: [scope],
      auth: { token },
    };
    try {
      enter({ status: "connected", scopes: (await call<Hello>("connect", params)).auth.scopes });
    } catch (error) {
      const { code, message } = error as Error & { code?: string };
      if (code !== "INVALID_REQUEST") return;
      enter({ status: "refused", reason: message });
      socket.close();
    }
  }

  // The socket stays open, since closing it would cancel the calls of a server that is only slow.
  setInterval(() => {
    if (state.status !== "connected") return;
    if (awaitsAnswer) return enter({ ...state, status: "silent" });
    awaitsAnswer = true;
    call("health", {}).catch(() => {});
  }, HEALTH_INTERVAL_MS);

  socket.addEventListener("message", ({ data }) => {
    awaitsAnswer = false;
    if (state.status === "silent") enter({ ...state, status: "connected" });
    const frame = JSON.parse(data) as ServerFrame;
    if (frame.type === "res") {
      const answer = pending.get(frame.id);
      pending.delete(frame.id);
      if (frame.ok) answer?.resolve(frame.payload);
      else answer?.reject(Object.assign(new Error(), frame.error));
    } else if (frame.event === "connect.challenge") {
      void greet();
    } else {
      for (const listener of listeners) listener(frame as GatewayEvent);
    }
  });
  socket.addEventListener("close", () => {
    for (const answer of pending.values()) answer.reject(new Error(LOST));
    pending.clear();
    if (state.status !== "refused") enter({ ...state, status: "reconnecting" });
  });

  return {
    // Never queued: a removal that ran minutes after its click would be a surprise.
    request: (method, params) =>
      state.status === "connected"
        ? call(method, params)
        : Promise.reject(new Error("There is no connection. Try again when it is back.")),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
