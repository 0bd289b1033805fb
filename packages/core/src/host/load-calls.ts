// Most of our code is loaded only when a call needs it. A command does one thing, and reading the code of all the
// others would take a good part of its time.

type Everyday = typeof import("./everyday-calls.ts");
type Occasional = typeof import("./occasional-calls.ts");

let everyday: Promise<Everyday> | undefined;
let occasional: Promise<Occasional> | undefined;

export function loadEveryday(): Promise<Everyday> {
  everyday ??= import("./everyday-calls.ts");
  return everyday;
}

export function loadOccasional(): Promise<Occasional> {
  occasional ??= import("./occasional-calls.ts");
  return occasional;
}
