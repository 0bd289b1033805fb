import { createRequire } from "node:module";
import { isSetUp, setUp } from "./lib/set-up.js";

if (!isSetUp()) setUp();

// npm starts scripts at the package's root, but relative paths mean where the user typed the command.
const { INIT_CWD = "." } = process.env;
process.chdir(INIT_CWD);
await createRequire(import.meta.url)("../packages/cli/dist/main.cjs").main("npm start --");
