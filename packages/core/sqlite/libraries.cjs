// The two releases of better-sqlite3 that between them serve every Node that we support:
// - 13 ships binaries that load in any Node with Node-API 10, which came in 22.14. It crashes an older Node.
// - 12 is compiled at installation, for one major version of Node. It is an optional dependency.
//
// This file is CommonJS and is shipped as it is, so that a bundler can see both and yet only one is ever loaded.

const current = { name: "better-sqlite3", load: () => require("better-sqlite3") };
const compiled = { name: "better-sqlite3-12", load: () => require("better-sqlite3-12") };

// The shipped Linux binaries need glibc 2.34, so an older system also takes the compiled one.
exports.libraries = Number(process.versions.napi) >= 10 ? [current, compiled] : [compiled];
