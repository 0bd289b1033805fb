// A model that speaks OpenAI's chat completions and does what it is told. Each line `CALL <tool> <JSON>` of the
// latest prompt is one tool call. When all have been made, it answers with their results.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

interface Message {
  role: string;
  content: string | { text?: string }[] | null;
}

interface Request {
  messages: Message[];
  tools?: { function: { name: string } }[];
}

export interface MockModel {
  url: string;
  /** Holds back the next answer to a prompt with calls. Resolves once that is asked for, with the way to go on. */
  pause(): Promise<() => void>;
  close(): void;
}

export function callLine(tool: string, args: object): string {
  return `CALL ${tool} ${JSON.stringify(args)}`;
}

function textOf({ content }: Message): string {
  return typeof content === "string" ? content : (content ?? []).map(({ text }) => text ?? "").join("\n");
}

function answer({ messages, tools = [] }: Request): { delta: object; finish_reason: string } {
  const callsIn = (message: Message) => [...textOf(message).matchAll(/CALL (\w+) (\{.*\})/g)];
  const prompt = messages.findLastIndex((message) => message.role === "user" && callsIn(message).length > 0);
  const results = messages.slice(prompt).filter(({ role }) => role === "tool");
  const [, name, args] = callsIn(messages[prompt] ?? { role: "user", content: "" })[results.length] ?? [];
  if (name === undefined) {
    return { delta: { content: `Results:\n${results.map(textOf).join("\n")}` }, finish_reason: "stop" };
  }
  // OpenClaw lists only its own main tools, and has the model reach the others through `tool_call`.
  const isListed = tools.some((tool) => tool.function.name === name);
  const target = isListed
    ? { name, arguments: args }
    : { name: "tool_call", arguments: `{"id":"${name}","args":${args}}` };
  const call = { index: 0, id: `call${messages.length}`, type: "function", function: target };
  return { delta: { tool_calls: [call] }, finish_reason: "tool_calls" };
}

export async function startMockModel(): Promise<MockModel> {
  const pauses: ((resume: () => void) => void)[] = [];
  const server = createServer(async (request, response) => {
    const choice = { index: 0, ...answer((await json(request)) as Request) };
    const onPaused = choice.finish_reason === "tool_calls" && pauses.shift();
    if (onPaused) await new Promise<void>(onPaused);
    const chunk = { id: "mock", object: "chat.completion.chunk", choices: [choice] };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    pause: () => new Promise((resolve) => pauses.push(resolve)),
    close: () => server.close(),
  };
}
