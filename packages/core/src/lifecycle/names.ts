import { randomInt } from "node:crypto";
import { WorktreeError } from "../errors.ts";
import { NAME_PATTERN, NAME_RULE, toName } from "../protocol/names.ts";
import type { Row } from "../registry/records.ts";

const ADJECTIVES =
  "amber bold brave briny brisk calm clever coral deft eager fleet hardy jolly keen lively merry nimble plucky quick salty sandy snappy spry steady sunny swift tidal witty".split(
    " ",
  );
const CRUSTACEANS =
  "amphipod barnacle copepod crab crawdad crayfish fiddler hermit isopod krill langouste lobster mantis ostracod prawn scampi shrimp yabby".split(
    " ",
  );

/** This leaves room for a suffix such as `-old-12`, within the 64 characters of a name. */
const MAX_STEM_LENGTH = 56;

export function checkName(name: string): void {
  if (NAME_PATTERN.test(name)) return;
  const example = toName(name) ? ` For example: ${toName(name)}` : "";
  throw new WorktreeError(
    "invalid-name",
    `${JSON.stringify(name.slice(0, 200))} is not a valid name.`,
    NAME_RULE + example,
  );
}

export function nameInUse({ name, state, path }: Row): WorktreeError {
  const [message, hint] =
    state === "live"
      ? [`The name ${name} is in use by the worktree at ${path}.`, "Choose another name."]
      : [`The name ${name} is in use by a removed worktree.`, "Choose another name, or restore that one."];
  return new WorktreeError("name-in-use", message, hint);
}

/** Shortens a name, if need be, so that a suffix fits after it. */
export function stemOf(name: string): string {
  return name.length > MAX_STEM_LENGTH ? name.slice(0, MAX_STEM_LENGTH).replace(/-+$/, "") : name;
}

export function firstFreeName(stem: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let suffix = 2; isTaken(name); suffix++) name = `${stem}-${suffix}`;
  return name;
}

export function makeName(isTaken: (name: string) => boolean, stem?: string): string {
  const words = [ADJECTIVES, CRUSTACEANS].map((list) => list[randomInt(list.length)]);
  return firstFreeName(stemOf(stem ?? words.join("-")), isTaken);
}
