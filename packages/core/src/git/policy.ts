/** Variables that would point git at another repository, or change what its plumbing reads and prints. */
const REPOSITORY_VARIABLES = new Set([
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_ATTR_SOURCE",
  "GIT_COMMON_DIR",
  "GIT_CONFIG",
  "GIT_DIFF_OPTS",
  "GIT_DIR",
  "GIT_EXTERNAL_DIFF",
  "GIT_GLOB_PATHSPECS",
  "GIT_GRAFT_FILE",
  "GIT_ICASE_PATHSPECS",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_INDEX_VERSION",
  "GIT_INTERNAL_SUPER_PREFIX",
  "GIT_LITERAL_PATHSPECS",
  "GIT_NAMESPACE",
  "GIT_NOGLOB_PATHSPECS",
  "GIT_OBJECT_DIRECTORY",
  "GIT_PREFIX",
  "GIT_QUARANTINE_PATH",
  "GIT_SHALLOW_FILE",
  "GIT_WORK_TREE",
]);

/** The settings of every git command that we start, even one that acts for the user. */
export const BASIC_CONFIG = [
  "gc.auto=0",
  "maintenance.auto=false",
  // Git for Windows otherwise passes over a path of more than 259 characters, and ours are longer while staged.
  "core.longpaths=true",
  // Wait out another git that is updating refs, rather than fail after git's own fraction of a second.
  "core.filesRefLockTimeout=3000",
  "core.packedRefsTimeout=10000",
  "reftable.lockTimeout=10000",
];

/** The settings of all the others. */
export const POLICY_CONFIG = [
  ...BASIC_CONFIG,
  "core.hooksPath=/dev/null",
  // Newer git also runs hooks that the configuration defines. Our commands cause only these two events.
  "hook.post-index-change.enabled=false",
  "hook.reference-transaction.enabled=false",
  "core.fsmonitor=false",
  "submodule.recurse=false",
  // An index that we write is one plain file, and a file that was touched in any way shows against it.
  "core.splitIndex=false",
  "core.untrackedCache=false",
  "core.ignoreStat=false",
  "core.checkStat=default",
  "core.trustctime=true",
  "index.version=2",
  "index.sparse=false",
];

/** The environment for scripts and agents: the caller's, less any repository inherited from a hook. */
export function withoutRepository(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.has(name)));
}

export function gitEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return {
    ...withoutRepository(env),
    GIT_TERMINAL_PROMPT: "0",
    GIT_ASKPASS: "",
    SSH_ASKPASS_REQUIRE: "never",
    GCM_INTERACTIVE: "never",
    GIT_OPTIONAL_LOCKS: "0",
    // Only messages change language: LC_ALL would also change what filters write.
    LANGUAGE: "C",
  };
}
