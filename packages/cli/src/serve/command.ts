import type { DefineCommand } from "../context.ts";
import { examples } from "../terminal/help.ts";

export interface ServeFlags {
  port?: string;
  open?: boolean;
}

export const addServe: DefineCommand = (parent, act) =>
  parent
    .command("serve")
    .description("serve the settings page and Gateway methods; clean up hourly")
    .option("--port <number>", "the port on 127.0.0.1 (default: the last one, or any that is free)")
    .option("--open", "open the page in a browser")
    .option("--json", "print the URL and the token as JSON")
    .addHelpText("after", examples(parent, "serve --open", "serve --port 7411 --json"))
    .action(act(async (context, flags: ServeFlags) => (await import("./serve.ts")).serve(context, flags)));
