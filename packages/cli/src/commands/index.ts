import type { DefineCommand } from "../context.ts";
import { addMcp } from "../mcp/command.ts";
import { addServe } from "../serve/command.ts";
import { addAdopt } from "./adopt.ts";
import { addCheckpoint } from "./checkpoint.ts";
import { addCompletion } from "./completion.ts";
import { addConfig } from "./config.ts";
import { addCreate } from "./create.ts";
import { addDiff } from "./diff.ts";
import { addDoctor } from "./doctor.ts";
import { addFork } from "./fork.ts";
import { addGc } from "./gc.ts";
import { addHook } from "./hook.ts";
import { addInit } from "./init.ts";
import { addLand } from "./land.ts";
import { addList } from "./list.ts";
import { addPath } from "./path.ts";
import { addPurge } from "./purge.ts";
import { addRemove } from "./remove.ts";
import { addRestore } from "./restore.ts";
import { addRewind } from "./rewind.ts";
import { addRun } from "./run.ts";
import { addSetup } from "./setup.ts";
import { addShellInit } from "./shell-init.ts";
import { addSwitch } from "./switch.ts";
import { addWarm } from "./warm.ts";

/** `--help` shows these headings, and the commands under each, in this order. */
export const COMMAND_GROUPS: Record<string, Record<string, DefineCommand>> = {
  "Everyday:": {
    create: addCreate,
    run: addRun,
    fork: addFork,
    list: addList,
    switch: addSwitch,
    diff: addDiff,
    land: addLand,
    remove: addRemove,
  },
  "Saving and going back:": { checkpoint: addCheckpoint, rewind: addRewind, restore: addRestore },
  "Setting up:": {
    init: addInit,
    "shell-init": addShellInit,
    completion: addCompletion,
    config: addConfig,
    adopt: addAdopt,
    setup: addSetup,
    warm: addWarm,
  },
  "For agents and scripts:": { path: addPath, hook: addHook, mcp: addMcp, serve: addServe },
  "Upkeep:": { gc: addGc, purge: addPurge, doctor: addDoctor },
};

/** These need a shell to know our executable by name, so a host's program does not get them. */
export const SHELL_COMMANDS: DefineCommand[] = [addSwitch, addShellInit, addCompletion];
