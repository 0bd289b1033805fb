import { type Browser, chromium, type LaunchOptions } from "playwright-core";
import which from "which";

export const NO_CHROMIUM = "chromium is not on PATH (on Debian: apt-get install chromium)";
export const chromiumPath = which.sync("chromium", { nothrow: true });

export function launchOptions(): LaunchOptions {
  if (!chromiumPath) throw new Error(NO_CHROMIUM);
  return { executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] };
}

export function launch(): Promise<Browser> {
  return chromium.launch(launchOptions());
}
