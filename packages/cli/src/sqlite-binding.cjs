// Stands in for the `bindings` package in the bundle, where that would search beside the bundle for the binary.
module.exports = () => require("better-sqlite3-12/build/Release/better_sqlite3.node");
