import { randomUUID } from "node:crypto";
import {
  type Gateway,
  invalidRequest,
  parseOrExplain,
  toGatewayError,
} from "@openclaw/worktrees-core/gateway";
import {
  type ErrorShape,
  type GatewayEvent,
  hasScope,
  type RequestFrame,
  requestFrameSchema,
  type Scope,
  type ServerFrame,
} from "@openclaw/worktrees-core/protocol";
import type { WebSocket } from "ws";
import { authenticate, hello } from "./handshake.ts";
import { LIMITS } from "./limits.ts";

const POLICY_VIOLATION = 1008;

const TOO_MANY_CALLS: ErrorShape = {
  code: "UNAVAILABLE",
  message: `This connection has ${LIMITS.calls} requests under way.`,
  details: { code: "TOO_MANY_CALLS", hint: "Wait for an answer, then call again." },
  retryable: true,
  retryAfterMs: 1000,
};

/** A bad frame is answered under its own id when it has one, so that its sender does not wait for ever. */
function readFrame(text: string): { value: RequestFrame } | { id: string; problem: string } {
  try {
    const json = JSON.parse(text);
    const parsed = parseOrExplain(requestFrameSchema, json);
    return "value" in parsed
      ? parsed
      : { ...parsed, id: (typeof json?.id === "string" && json.id) || "invalid" };
  } catch {
    return { id: "invalid", problem: "it is not JSON" };
  }
}

/** One client, from the challenge to the close. */
export class Connection {
  /** Settles once the socket has closed and its calls have been finished or undone. */
  readonly done: Promise<unknown>;
  /** Set by the handshake. */
  private scopes: Scope[] | undefined;
  private readonly calls = new Set<Promise<void>>();
  private readonly gone = new AbortController();
  private timer: NodeJS.Timeout;
  private seq = 0;

  constructor(
    private readonly socket: WebSocket,
    private readonly gateway: Gateway,
    private readonly token: string,
  ) {
    this.timer = setTimeout(() => socket.close(POLICY_VIOLATION, "handshake timeout"), LIMITS.handshakeMs);
    this.done = new Promise((resolve) => socket.on("close", resolve)).then(() => {
      clearTimeout(this.timer);
      this.gone.abort();
      return Promise.all(this.calls);
    });
    // ws has already closed with the right status (1009 for a frame that is too large).
    socket.on("error", () => this.gone.abort());
    socket.on("message", (data) => this.receive(data.toString()));
    this.send({
      type: "event",
      event: "connect.challenge",
      payload: { nonce: randomUUID(), ts: Date.now() },
    });
  }

  broadcast(event: GatewayEvent): void {
    if (hasScope(this.scopes ?? [], "operator.read")) this.emit(event);
  }

  private receive(text: string): void {
    if (this.socket.readyState !== this.socket.OPEN) return;
    const frame = readFrame(text);
    if ("problem" in frame) {
      const hint = 'Send JSON text: {"type":"req","id":"…","method":"…","params":{}}.';
      this.refuse(frame.id, invalidRequest("INVALID_FRAME", `Invalid frame: ${frame.problem}`, hint));
    } else if (this.scopes === undefined) {
      this.connect(frame.value);
    } else if (frame.value.method === "health") {
      this.send({ type: "res", id: frame.value.id, ok: true, payload: { ok: true } });
    } else if (this.calls.size >= LIMITS.calls) {
      this.send({ type: "res", id: frame.value.id, ok: false, error: TOO_MANY_CALLS });
    } else {
      const call: Promise<void> = this.answer(frame.value, this.scopes).finally(() =>
        this.calls.delete(call),
      );
      this.calls.add(call);
    }
  }

  private connect(frame: RequestFrame): void {
    try {
      this.scopes = authenticate(frame, this.token);
      clearTimeout(this.timer);
      this.timer = setInterval(
        () => this.emit({ event: "tick", payload: { ts: Date.now() } }),
        LIMITS.tickMs,
      );
      this.send({ type: "res", id: frame.id, ok: true, payload: hello(this.gateway, this.scopes) });
    } catch (error) {
      this.refuse(frame.id, error);
    }
  }

  private async answer({ id, method, params }: RequestFrame, scopes: Scope[]): Promise<void> {
    const send = (event: GatewayEvent) => {
      // A script can print faster than a client reads. Losing its output beats losing the connection.
      if (this.socket.bufferedAmount < LIMITS.bufferedBytes / 8) this.emit(event);
    };
    try {
      // Each call gets a signal of its own, since a shared one would collect a listener from every call.
      const signal = AbortSignal.any([this.gone.signal]);
      const payload = await this.gateway.call(method, params, { scopes, signal, send });
      this.send({ type: "res", id, ok: true, payload });
    } catch (error) {
      this.refuse(id, error);
    }
  }

  /** Before the handshake, one mistake ends the connection. */
  private refuse(id: string, error: unknown): void {
    this.send({ type: "res", id, ok: false, error: toGatewayError(error).toJSON() });
    if (this.scopes === undefined) this.socket.close(POLICY_VIOLATION, "handshake refused");
  }

  private emit(event: { event: string; payload: unknown }): void {
    this.send({ type: "event", ...event, seq: ++this.seq });
  }

  private send(frame: ServerFrame): void {
    if (this.socket.bufferedAmount > LIMITS.bufferedBytes) this.socket.terminate();
    else this.socket.send(JSON.stringify(frame));
  }
}
