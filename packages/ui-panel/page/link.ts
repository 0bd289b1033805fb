import type { Scope } from "@openclaw/worktrees-core/protocol";

/**
 * Reads the link's fragment, and takes the token out of the address, where a shared screen, a bookmark or the
 * history would give it away. It moves to the tab's own state, which a reload keeps.
 */
export function takeLink(): { token: string | undefined; scope: Scope } {
  const options = new URLSearchParams(location.hash.slice(1));
  const token: string | undefined = options.get("token") ?? history.state?.token;
  if (options.has("token")) {
    options.delete("token");
    const address = new URL(location.href);
    address.hash = options.toString();
    // Chromium lists a visit that `replaceState` alone has replaced, but not one that was redirected.
    location.replace(`#${options}`);
    history.replaceState({ token }, "", address);
  }
  // Pasting the link of a restarted server changes only the fragment, which loads nothing by itself.
  // A change away from a token is the redirect above.
  addEventListener("hashchange", ({ oldURL }) => oldURL.includes("token=") || location.reload());
  return { token, scope: options.get("scope") === "read" ? "operator.read" : "operator.admin" };
}
