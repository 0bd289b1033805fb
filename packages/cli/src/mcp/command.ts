import type { DefineCommand } from "../context.ts";
import { examples } from "../terminal/help.ts";

export interface McpFlags {
  runSetup?: boolean;
}

export const addMcp: DefineCommand = (parent, act) =>
  parent
    .command("mcp")
    .description("give an agent worktree tools, as an MCP server on stdio")
    .argument("[repo-root...]", "the repositories that it may work in (default: the current one)")
    .option("--run-setup", "run their setup and teardown scripts")
    .addHelpText("after", examples(parent, "mcp", "mcp ~/code/app ~/code/api --run-setup"))
    .action(
      act(async (context, folders: string[], flags: McpFlags) =>
        (await import("./serve.ts")).serveMcp(context, folders, flags),
      ),
    );
