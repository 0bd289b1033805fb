import { probe } from "@openclaw/worktrees-native-clone";
import { skipIf } from "./suites.ts";
import { VOLUMES } from "./world.ts";

/** Whether the temporary directory is on a volume that clones, as it is on macOS. */
export const PLAIN_CLONES = (await probe(VOLUMES.plain)).backend !== null;

/** For a test that counts on each copy taking its full size. */
export function needsFullCopies(): void {
  skipIf(PLAIN_CLONES, "the temporary directory is on a volume that clones");
}
