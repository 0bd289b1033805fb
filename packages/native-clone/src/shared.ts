import { type JointSize, type Path, run } from "./addon.ts";
import { nativePath } from "./arguments.ts";

/**
 * Measures trees as `measureTree` does, and finds the data that exists only once: in hard links anywhere, and in clones
 * on Btrfs and XFS. `holdings` divides all the data by which trees have it, so their `bytes` count each part once.
 * `mayMissClones` is true if some file could not be asked, or its filesystem may have clones that it does not reveal.
 */
export function measureTogether(paths: Path[]): Promise<JointSize> {
  return run((addon) => addon.measureTogether(paths.map(nativePath)));
}
