import type { TimeLimits } from "./config/limits.ts";
import type { SettingKey, Settings, SettingsInput } from "./config/settings.ts";
import type {
  AdoptParams,
  AdoptResult,
  BranchesResult,
  CheckoutResult,
  Checkpoint,
  CheckpointResult,
  CleanupChoice,
  CleanupLimits,
  Diagnosis,
  DiffParams,
  ForkResult,
  GcResult,
  LandParams,
  LandResult,
  ListedWorktree,
  LosslessResult,
  Progress,
  PurgeResult,
  RemovalPlan,
  RemoveResult,
  RewindResult,
  SetupResult,
  Usage,
  Worktree,
  WorktreeDetails,
  WorktreeDiff,
  WorktreeRecord,
} from "./protocol/index.ts";
import type { SpaceReader } from "./system/space.ts";

export interface OpenOptions {
  /** Default: `OPENCLAW_STATE_DIR`, else `~/.openclaw`. */
  stateDir?: string;
  /** Default: `<stateDir>/state/worktrees.sqlite`. It may be the host's own database. */
  databasePath?: string;
  /** Used instead of the settings files, in the same shape. */
  settings?: SettingsInput;
  /** The environment for git and for scripts. Default: `process.env`. */
  env?: NodeJS.ProcessEnv;
  now?: () => number;
  readSpace?: SpaceReader;
  timeLimits?: Partial<TimeLimits>;
  /** `deferred` leaves deletion and preparation for a later `settle()`, in any process. Default: `inline`. */
  background?: "inline" | "deferred";
  /** What the host knows of a worktree's owner. If it throws, cleanup keeps the checkout. */
  ownerActivity?: (record: WorktreeRecord) => OwnerActivity | undefined | Promise<OwnerActivity | undefined>;
  /** Called once each journal step is on record: for tracing, and for crash tests. */
  onJournalStep?: (step: string) => void;
}

export interface OwnerActivity {
  lastActiveAt?: number;
  running?: boolean;
}

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export type Owner = { kind: "manual" } | { kind: "session" | "workboard"; id: string };

export interface Target {
  /** An id, a unique id prefix, a name, a branch, or a path in the checkout. */
  id: string;
}

export interface Source {
  /** Any folder of the repository: its root, a subdirectory, a linked worktree or a bare repository. */
  repoRoot: string;
  baseRef?: string;
  /** Checks out only the directories that these files in `.openclaw/worktree-profiles/` of the base list. */
  sourceProfiles?: string[];
}

export interface WarmInput extends Source, CallOptions {
  /** How many creates at once should be instant. Default: 1. */
  count?: number;
}

export interface CreateInput extends Source, CallOptions {
  name?: string;
  /**
   * For a session or a card that has one worktree in the repository. If it has one already, that is returned,
   * whatever its name. Otherwise this name is used when `name`, its branch or its path is someone else's.
   */
  fallbackName?: string;
  /** A new branch, a local one, or one that only a remote has. It is the caller's, so no removal deletes it. */
  branch?: string;
  /** The number of a pull request or a merge request to start from. */
  pr?: number;
  /**
   * What to do if a live or a removed worktree has the name. `refuse` fails with `name-in-use`. `fresh` starts anew,
   * and leaves the other one restorable as `<name>-old`. Default: `reuse`.
   */
  ifExists?: "reuse" | "refuse" | "fresh";
  /** With `fresh`: the id of a removed worktree that gives up the name although it has another owner. */
  takeNameFrom?: string;
  /** Called once a new worktree has its id and its name, long before it is ready. */
  onReserved?: (worktree: Pick<WorktreeRecord, "id" | "name" | "repoRoot">) => void;
  /** Default: manual. */
  owner?: Owner;
  /** Runs the repository's setup script now, and its teardown script before removal. For admin callers. Not with `pr`. */
  runSetup?: boolean;
}

export type EmptyInput = Pick<CreateInput, "name" | "owner" | keyof CallOptions>;

export interface RemoveInput extends Target, CallOptions {
  /** Goes on when the snapshot fails. It never overrides a lock, or a process at work in the checkout. */
  force?: boolean;
  /** Ends the processes that are at work in the checkout. It never overrides a lock. */
  stop?: boolean;
  /** Keeps the branch: always, or if it has commits that no other local branch has. One that is not ours always stays. */
  keepBranch?: boolean | "if-unmerged";
  /** Refuses with `owner-mismatch` unless the worktree has this owner. */
  owner?: Owner;
  /** False skips the teardown script, for a caller who may not run repository code. Default: true. */
  runTeardown?: boolean;
  /** From `planRemoval`, with the same `force`. Refuses with `changed` unless that plan still holds. */
  planId?: string;
}

export type LosslessInput = Omit<RemoveInput, "force" | "stop" | "keepBranch" | "planId">;

export interface RestoreInput extends Target, CallOptions {
  /** Stages again exactly what was staged. */
  index?: boolean;
  /**
   * When a cache has gone, setup runs again if the create was allowed to run it. False skips that, for a caller
   * who may not run repository code. Default: true.
   */
  runSetup?: boolean;
}

export type RunInput = Omit<RestoreInput, "index">;

export type SetupInput = Target & CallOptions;

export interface InitInput extends Pick<Source, "repoRoot">, CallOptions {
  /** Writes nothing. */
  dryRun?: boolean;
}

export interface InitFile {
  path: string;
  /** What the project calls for, even if the file `exists` with something else in it. */
  content: string;
  outcome: "written" | "planned" | "exists";
}

export interface InitResult {
  /** A file that would have nothing to say is left out. */
  files: InitFile[];
  warnings: string[];
}

export type AdoptInput = AdoptParams & CallOptions;
export type LandInput = LandParams & CallOptions;

export interface CheckpointInput extends Target, CallOptions {
  message?: string;
  /** Default: `manual`. */
  cause?: Checkpoint["cause"];
  /** Gives the latest checkpoint, and takes no new one, if nothing has changed since. */
  ifChanged?: boolean;
}

export interface RewindInput extends Target, CallOptions {
  /** The checkpoint's number. */
  number: number;
}

export interface PurgeInput extends Target, CallOptions {
  /** That of the record that was shown. If the worktree was restored since, the call fails with `changed`. */
  removedAt?: number;
}

export interface ForkInput extends Pick<CreateInput, "owner" | "runSetup" | "onReserved">, CallOptions {
  /** A worktree, named as in `Target`, or the absolute path of a folder in any other checkout. */
  source: string;
  /** Default: 1. */
  count?: number;
  /** Several are `<name>-1`, `<name>-2` and so on. Default: the worktree's name with a number, or a new name. */
  name?: string;
}

export interface CleanupInput extends CallOptions {
  dryRun?: boolean;
  /** Removes no worktree, and only deletes what has expired. */
  keepWorktrees?: boolean;
  /** Leaves every other worktree, snapshot and cache alone, even if it is due. For acting on a dry run. */
  only?: CleanupChoice;
  /** Used for this pass instead of the settings. */
  limits?: Partial<CleanupLimits>;
}

/** The activity lock of one run. Several runs may share a worktree. */
export interface Run {
  /** If the worktree had to be restored first, `warnings` has the warnings of that restore. */
  worktree: CheckoutResult;
  /** Says how the run's command exited. `list` shows it once the lock is released. */
  setExitCode(code: number): void;
  /** `OPENCLAW_WORKTREE_PATH`, `OPENCLAW_WORKTREE_NAME` and `OPENCLAW_WORKTREE_PORT`, for the program that runs. */
  env: Record<string, string>;
  /** Releases the lock and nothing more. Safe to call twice. */
  release(): Promise<void>;
  /** Releases the lock, then applies the run-end rule. */
  end(options?: Omit<LosslessInput, "id">): Promise<LosslessResult>;
}

export interface SettingsScope {
  /** Any folder of a repository. Its own settings, which are in its git configuration, then count or are changed. */
  repoRoot?: string;
}

export interface RepositoryLocation {
  /** The real path of the checkout that holds the folder, or of the bare repository. */
  checkoutRoot: string;
  /** The primary checkout, as in a record's `repoRoot`. */
  repoRoot: string;
  /** The real path of the git directory that all of the repository's checkouts share. */
  commonDir: string;
  /** The folder relative to `checkoutRoot`; empty at the root. */
  subdirectory: string;
}

export interface DiffOptions {
  /** Limits the patch. Default: 64 MiB. */
  maxBytes?: number;
  /** For `git apply`: includes binary files, and has a character for each byte. Write it out as `latin1`. */
  exact?: boolean;
}

export type DiffInput = DiffParams & DiffOptions & CallOptions;

/** Every failure is a `WorktreeError`. */
export interface Worktrees {
  readonly stateDir: string;

  create(input: CreateInput): Promise<CheckoutResult>;
  /** Makes a worktree with no files, in a private repository that is deleted with its last snapshot. */
  createEmpty(input?: EmptyInput): Promise<CheckoutResult>;
  /** A failed snapshot is a result (`removed: false` with `snapshotError`). A worktree in use is an error. */
  remove(input: RemoveInput): Promise<RemoveResult>;
  /** The run-end rule: removes only a clean, pushed and unlocked worktree, and records the outcome. */
  removeIfLossless(input: LosslessInput): Promise<LosslessResult>;
  /** Removes the worktrees that are merged, clean and unlocked. If `cwd` is in a repository, only that one's. */
  removeMerged(
    input?: { dryRun?: boolean; cwd?: string } & CallOptions,
  ): Promise<{ worktree: Worktree; result?: RemoveResult }[]>;
  /**
   * Rebases the worktree's commits on a local branch, fast-forwards that, and removes the worktree. It runs the
   * user's git hooks. A conflict is a result (`landed: false` with `conflicts`).
   */
  land(input: LandInput): Promise<LandResult>;
  /** What `remove` would save, set aside and drop. With `force`, what it would drop if the snapshot failed. */
  planRemoval(input: Target & Pick<RemoveInput, "force"> & CallOptions): Promise<RemovalPlan>;
  /** Takes over worktrees that git or another tool has made, where they lie, as manual ones. */
  adopt(input: AdoptInput): Promise<AdoptResult>;
  /** The paths of such worktrees in the repository that holds a folder. Starts no process. */
  adoptable(input: { path: string }): Promise<string[]>;
  /** Restoring a live worktree returns it. */
  restore(input: RestoreInput): Promise<CheckoutResult>;
  /** Runs the setup script again, and allows the worktree's scripts from then on. For admin callers. */
  setup(input: SetupInput): Promise<SetupResult>;
  /** Looks at a project, and writes its `.worktreeinclude` and its setup script. It overwrites nothing. */
  init(input: InitInput): Promise<InitResult>;
  /** Deletes a removed worktree's snapshot for good, and frees its name. */
  purge(input: PurgeInput): Promise<PurgeResult>;
  gc(input?: CleanupInput): Promise<GcResult>;
  /** Whether a snapshot, a cache or a prepared checkout has expired. A host without the scheduler asks this. */
  isExpiryDue(): Promise<boolean>;
  /** Returns once the next create from this base is instant, or says why it cannot be. */
  warm(
    input: WarmInput,
  ): Promise<{ ready: boolean; commit: string; spares: number; reason?: string; warnings: string[] }>;

  /** Saves a live worktree's files, index and HEAD, and disturbs nothing. */
  checkpoint(input: CheckpointInput): Promise<CheckpointResult>;
  /** The oldest comes first. Starts no process. */
  checkpoints(input: Target): Promise<Checkpoint[]>;
  /** Takes a checkpoint, and then makes the files, the index and HEAD those of another. */
  rewind(input: RewindInput): Promise<RewindResult>;
  /** Makes new worktrees with another checkout's commits, uncommitted work and dependencies. That one is only read. */
  fork(input: ForkInput): Promise<ForkResult>;

  /** Takes the activity lock, after restoring the worktree if it was removed. */
  beginRun(input: RunInput): Promise<Run>;
  /** Counts as activity for the idle rule. */
  touch(input: Target): Promise<void>;

  /** Live and restorable worktrees, the most recently active first, each with its state. Starts no process. */
  list(input?: { includeCreating?: boolean }): Promise<ListedWorktree[]>;
  /** A relative path starts from `cwd`, or else the process's own. If `cwd` is in a repository, a name means its worktree. */
  get(
    input: Target & {
      cwd?: string;
      /** Looks only among the worktrees that have one of these as their `repoRoot`, and names no other in an error. */
      repoRoots?: string[];
    },
  ): Promise<Worktree>;
  /** Default: every worktree. Unknown ids are left out; one that cannot be read has `error`. */
  details(input?: { ids?: string[] } & CallOptions): Promise<WorktreeDetails[]>;
  diff(input: DiffInput): Promise<WorktreeDiff>;
  branches(input: { repoRoot: string; includeRepositoryStatus?: boolean }): Promise<BranchesResult>;
  /** Fails with `no-such-folder` or `not-a-repository`. */
  locate(input: { path: string }): Promise<RepositoryLocation>;
  usage(): Promise<Usage>;
  diagnose(): Promise<Diagnosis>;

  /** The settings in force, by dotted key. The files are read again on each call. */
  settings(scope?: SettingsScope): Promise<Settings>;
  /** Checks the values, then writes `<stateDir>/worktrees.json`. `undefined` removes a key. */
  updateSettings(changes: Partial<Record<SettingKey, unknown>>, scope?: SettingsScope): Promise<Settings>;

  /**
   * Calls back soon after a record, a run or the settings change, in any process. The returned function stops that.
   */
  watch(listener: () => void): () => void;
  /** Runs cleanup now and then hourly, until `close()` or the returned function stops it. */
  startScheduler(handlers?: {
    onResult?: (result: GcResult) => void;
    onError?: (error: Error) => void;
  }): () => void;
  /** Whether this instance has left work for `settle()`. */
  hasBackgroundWork(): boolean;
  /** Does all waiting deletion and preparation, whichever process left it. */
  settle(): Promise<void>;
  /** Waits for calls under way, stops preparing, finishes inline deletion and closes the registry. */
  close(): Promise<void>;
}
