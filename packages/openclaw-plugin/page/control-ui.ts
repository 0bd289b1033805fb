// The part of the Control UI's plugin interface that the page uses, and the panel's client on top of it.

import type { GatewayClient, GatewayEvent } from "@openclaw/worktrees-core/protocol";
import { CHANGED_EVENT, PROGRESS_EVENT } from "../src/names.ts";

export interface ControlUi {
  basePath: string;
  connection: { connected: boolean; canAdmin: boolean };
  request: GatewayClient["request"];
  onEvent(event: string, listener: (payload: unknown) => void): () => void;
  /** Calls back when `connection` or other state of the Control UI changes. */
  subscribe(listener: () => void): () => void;
  ui: {
    registerPage(page: {
      id: string;
      label: string;
      mount(element: HTMLElement, context: { host: ControlUi }): { dispose(): void };
    }): void;
    registerNavigation(item: { id: string; label: string; icon: string; page: { id: string } }): void;
  };
}

const EVENTS = { "worktrees.changed": CHANGED_EVENT, "worktrees.progress": PROGRESS_EVENT };

export function clientOf(host: ControlUi): GatewayClient {
  return {
    request: (method, params) => host.request(method, params),
    subscribe(listener) {
      const stops = Object.entries(EVENTS).map(([event, nameInOpenClaw]) =>
        host.onEvent(nameInOpenClaw, (payload) => listener({ event, payload } as GatewayEvent)),
      );
      return () => {
        for (const stop of stops) stop();
      };
    },
  };
}
