packages:
  - packages/*
  - examples/*
  - bench
onlyBuiltDependencies:
  - better-sqlite3@12.11.1
ignoredBuiltDependencies:
  - better-sqlite3@13.2.0
  - esbuild
