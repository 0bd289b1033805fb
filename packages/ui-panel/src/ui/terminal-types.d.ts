// The package's `module` field names a file that it does not ship, so we import its ES module by path.
declare module "@xterm/headless/lib-headless/xterm-headless.mjs" {
  export * from "@xterm/headless";
}
