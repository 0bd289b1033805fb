import type { RefCallback } from "react";

/**
 * Makes the ref for the chips of one list. When the chip with the focus goes, its neighbour gets it, or else whatever
 * had it before the chips did. It goes to the neighbour and not to its button, so that a repeated Enter starts no task.
 */
export function createFocusPasser(): RefCallback<HTMLElement> {
  let cameFrom: HTMLElement | undefined;
  return (chip) => {
    if (!chip) return;
    const onFocus = ({ relatedTarget }: FocusEvent): void => {
      if (relatedTarget instanceof HTMLElement && !chip.parentElement?.contains(relatedTarget))
        cameFrom = relatedTarget;
    };
    chip.addEventListener("focusin", onFocus);
    // React calls this while the chip is still in the document.
    return () => {
      chip.removeEventListener("focusin", onFocus);
      if (!chip.contains((chip.getRootNode() as Document).activeElement)) return;
      const neighbour = [chip.nextElementSibling, chip.previousElementSibling].find((it) =>
        it?.matches("form"),
      );
      ((neighbour as HTMLElement | undefined) ?? cameFrom)?.focus();
    };
  };
}
