// Notes which Node installs the command, since SQLite works in that one. See src/other-node.ts.
const { writeFileSync } = require("node:fs");
const { join } = require("node:path");

writeFileSync(join(__dirname, "installed-by.txt"), process.execPath);
