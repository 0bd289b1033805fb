import type { DefineCommand } from "../context.ts";
import { addServe } from "../serve/command.ts";
import { addAdopt } from "./adopt.ts";
import { addCheckpoint } from "./checkpoint.ts";
import { addConfig } from "./config.ts";
import { addCreate } from "./create.ts";
import { addDiff } from "./diff.ts";
import { addDoctor } from "./doctor.ts";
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
import { addWarm } from "./warm.ts";

/** `--help` lists the commands in this order. */
export const COMMANDS: DefineCommand[] = [
  addCreate,
  addRun,
  addList,
  addPath,
  addDiff,
  addCheckpoint,
  addRewind,
  addLand,
  addRemove,
  addRestore,
  addInit,
  addSetup,
  addAdopt,
  addPurge,
  addGc,
  addWarm,
  addConfig,
  addServe,
  addDoctor,
  addHook,
];
