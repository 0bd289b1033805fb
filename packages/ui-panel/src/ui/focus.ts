import { type RefCallback, useState } from "react";

const TRAIL_LENGTH = 100;

/** An element, or the `data-focus-key` of one that may be drawn anew. */
type Place = HTMLElement | string;

interface FocusKeeper {
  /** For the element that holds everything. */
  ref: RefCallback<HTMLElement>;
  /** Makes the element with this `data-focus-key` the first choice when the focus is next lost. */
  prefer(key: string): void;
}

/** An element, and then each row or card that it lies in. */
function placesOf(element: HTMLElement): Place[] {
  const around = element.parentElement?.closest<HTMLElement>("[data-focus-key]");
  return [element.dataset.focusKey ?? element, ...(around ? placesOf(around) : [])];
}

/** F8 goes round the notice and the bar of the selection, however far down the list the focus is. */
function jump(root: HTMLElement, event: KeyboardEvent): void {
  if (event.key !== "F8" || root.querySelector("[role=dialog]")) return;
  const stops = [...root.querySelectorAll<HTMLElement>("[data-focus-stop]")];
  const next = stops[(stops.findIndex((stop) => stop.matches(":focus-within")) + 1) % stops.length];
  next?.querySelector("button")?.focus();
}

function createFocusKeeper(): FocusKeeper {
  /** Where the focus has been, the latest first. */
  let trail: Place[] = [];
  let focused: HTMLElement | undefined;
  let isByKeyboard = false;

  function remember(places: Place[]): void {
    const earlier = trail.filter((place) => typeof place === "string" || place.isConnected);
    trail = [...new Set([...places, ...earlier])].slice(0, TRAIL_LENGTH);
  }

  function recover(root: HTMLElement): void {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    const find = (place: Place): HTMLElement | null =>
      typeof place === "string" ? root.querySelector(`[data-focus-key="${CSS.escape(place)}"]`) : place;
    const next = [...trail, "home"].map(find).find((element) => element?.isConnected);
    next?.focus({ preventScroll: !isByKeyboard });
  }

  function watch(root: HTMLElement): () => void {
    const stop = new AbortController();
    const options = { signal: stop.signal, capture: true };
    function onFocus({ target }: FocusEvent): void {
      focused = target as HTMLElement;
      if (!focused.closest("[role=dialog]")) remember(placesOf(focused));
    }
    function onPointer(event: PointerEvent): void {
      isByKeyboard = false;
      // A click on something that takes no focus lets it go on purpose.
      if (focused && !event.composedPath().includes(focused)) focused = undefined;
    }
    function onKey(event: KeyboardEvent): void {
      isByKeyboard = true;
      jump(root, event);
    }
    root.addEventListener("focusin", onFocus, options);
    document.addEventListener("pointerdown", onPointer, options);
    document.addEventListener("keydown", onKey, options);
    const observer = new MutationObserver(() => recover(root));
    observer.observe(root, { childList: true, subtree: true });
    return () => {
      stop.abort();
      observer.disconnect();
    };
  }

  return { ref: (root) => (root ? watch(root) : undefined), prefer: (key) => remember([key]) };
}

/**
 * A browser drops the focus to the body when its element goes, as a dialog, a notice or a row does. This takes it
 * back to the latest place where it was, or else to the element whose key is `home`.
 */
export function useFocusKeeper(): FocusKeeper {
  return useState(createFocusKeeper)[0];
}
