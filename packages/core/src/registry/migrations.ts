/**
 * Step n takes the schema from version n to n + 1. A released step never changes: add the next one.
 * A step may call `root_of(path)`, which gives the root of `<root>/<fingerprint>/<name>`.
 * Every name starts with `mwt_`, since the database may be a host's own.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE mwt_worktrees (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    repoFingerprint TEXT NOT NULL,
    repoRoot TEXT NOT NULL,
    sourceRoot TEXT NOT NULL,
    commonDir TEXT NOT NULL,
    gitDir TEXT NOT NULL,
    path TEXT NOT NULL,
    branch TEXT NOT NULL,
    baseRef TEXT NOT NULL,
    baseCommit TEXT NOT NULL,
    ownerKind TEXT NOT NULL,
    ownerId TEXT,
    state TEXT NOT NULL,
    setup TEXT NOT NULL,
    pristine TEXT,
    snapshotRef TEXT,
    createdAt INTEGER NOT NULL,
    lastActiveAt INTEGER NOT NULL,
    removedAt INTEGER,
    keptBytes INTEGER NOT NULL,
    runEndCleanup TEXT,
    UNIQUE (commonDir, name)
  );
  CREATE TABLE mwt_intents (
    worktreeId TEXT PRIMARY KEY REFERENCES mwt_worktrees ON DELETE CASCADE,
    intent TEXT NOT NULL
  );
  CREATE TABLE mwt_provisioned (
    worktreeId TEXT NOT NULL REFERENCES mwt_worktrees ON DELETE CASCADE,
    path BLOB NOT NULL,
    PRIMARY KEY (worktreeId, path)
  ) WITHOUT ROWID;
  CREATE TABLE mwt_snapshots (
    worktreeId TEXT PRIMARY KEY REFERENCES mwt_worktrees ON DELETE CASCADE,
    manifest TEXT NOT NULL
  );
  CREATE TABLE mwt_entries (
    worktreeId TEXT NOT NULL REFERENCES mwt_worktrees ON DELETE CASCADE,
    number INTEGER NOT NULL,
    area TEXT NOT NULL,
    path BLOB NOT NULL,
    kind TEXT NOT NULL,
    mode INTEGER NOT NULL,
    mtimeMs REAL NOT NULL,
    oid TEXT,
    PRIMARY KEY (worktreeId, number)
  ) WITHOUT ROWID;
  CREATE TABLE mwt_chunks (
    worktreeId TEXT NOT NULL REFERENCES mwt_worktrees ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    position INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (worktreeId, entry, position)
  );

  CREATE TABLE mwt_leases (
    token TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    holder TEXT NOT NULL,
    bytes INTEGER NOT NULL
  );
  CREATE INDEX mwt_leases_subject ON mwt_leases (kind, subject);
  CREATE TABLE mwt_scratch (path TEXT PRIMARY KEY, holder TEXT);
  CREATE TABLE mwt_sources (
    commonDir TEXT NOT NULL,
    root TEXT NOT NULL,
    gitDir TEXT NOT NULL,
    wanted TEXT,
    survey TEXT,
    problem TEXT,
    lastUsedAt INTEGER NOT NULL,
    PRIMARY KEY (commonDir, root)
  );
  CREATE TABLE mwt_prepared (
    commonDir TEXT NOT NULL,
    root TEXT NOT NULL,
    role TEXT NOT NULL,
    area TEXT NOT NULL,
    facts TEXT NOT NULL,
    PRIMARY KEY (commonDir, root, role)
  );
  CREATE TABLE mwt_fetches (commonDir TEXT PRIMARY KEY, serial INTEGER NOT NULL, result TEXT NOT NULL);

  INSERT INTO mwt_meta VALUES ('revision', 0);
  CREATE TRIGGER mwt_worktree_changed AFTER UPDATE ON mwt_worktrees
    BEGIN UPDATE mwt_meta SET value = value + 1 WHERE key = 'revision'; END;
  CREATE TRIGGER mwt_worktree_deleted AFTER DELETE ON mwt_worktrees
    BEGIN UPDATE mwt_meta SET value = value + 1 WHERE key = 'revision'; END;
  `,
  "ALTER TABLE mwt_leases ADD COLUMN since INTEGER NOT NULL DEFAULT 0",
  // A snapshot becomes a record of its own. An existing one takes its worktree's id, which its directory has too.
  `
  ALTER TABLE mwt_snapshots RENAME TO mwt_manifests;
  CREATE TABLE mwt_snapshots (
    id TEXT PRIMARY KEY,
    worktreeId TEXT NOT NULL REFERENCES mwt_worktrees ON DELETE CASCADE,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    createdAt INTEGER NOT NULL,
    keptBytes INTEGER NOT NULL DEFAULT 0,
    cacheBytes INTEGER NOT NULL DEFAULT 0,
    layout TEXT NOT NULL DEFAULT 'split',
    isShareable INTEGER NOT NULL DEFAULT 0,
    sharedAt REAL,
    sharedBytes INTEGER NOT NULL DEFAULT 0,
    isTidy INTEGER NOT NULL DEFAULT 0,
    manifest TEXT
  );
  CREATE INDEX mwt_snapshots_worktree ON mwt_snapshots (worktreeId);
  CREATE INDEX mwt_snapshots_state ON mwt_snapshots (state, isTidy, layout, isShareable, keptBytes, cacheBytes);
  INSERT INTO mwt_snapshots (id, worktreeId, kind, state, createdAt, keptBytes, isTidy, manifest)
    SELECT id, id, 'removal',
      CASE WHEN removedAt IS NOT NULL THEN 'saved' WHEN snapshotRef IS NULL THEN 'writing' ELSE 'restored' END,
      coalesce(removedAt, lastActiveAt), keptBytes, 1, (SELECT manifest FROM mwt_manifests WHERE worktreeId = id)
    FROM mwt_worktrees
    WHERE snapshotRef IS NOT NULL
      OR id IN (SELECT worktreeId FROM mwt_intents WHERE intent ->> 'verb' = 'remove')
    ORDER BY removedAt;
  DROP TABLE mwt_manifests;
  ALTER TABLE mwt_worktrees DROP COLUMN keptBytes;
  ALTER TABLE mwt_worktrees ADD COLUMN ownsBranch INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE mwt_worktrees ADD COLUMN root TEXT NOT NULL DEFAULT '';
  UPDATE mwt_worktrees SET root = root_of(path);
  UPDATE mwt_intents SET intent = json_set(intent, '$.snapshotId', worktreeId)
    WHERE intent ->> 'verb' IN ('remove', 'restore');

  ALTER TABLE mwt_entries ADD COLUMN snapshotId TEXT NOT NULL DEFAULT '';
  UPDATE mwt_entries SET snapshotId = worktreeId;
  DELETE FROM mwt_chunks WHERE (worktreeId, entry) NOT IN (SELECT worktreeId, number FROM mwt_entries);
  CREATE INDEX mwt_entries_caches ON mwt_entries (snapshotId) WHERE kind = 'cache';
  ALTER TABLE mwt_provisioned ADD COLUMN type TEXT NOT NULL DEFAULT 'file';

  CREATE TRIGGER mwt_snapshot_measured AFTER UPDATE OF keptBytes ON mwt_snapshots
    BEGIN UPDATE mwt_meta SET value = value + 1 WHERE key = 'revision'; END;
  `,
  `
  -- A landing that has begun, and is waiting at a conflict or was interrupted.
  CREATE TABLE mwt_landings (
    worktreeId TEXT PRIMARY KEY REFERENCES mwt_worktrees ON DELETE CASCADE,
    landing TEXT NOT NULL
  );

  -- A pool has any number of spares, and a repository has a pool for each set of sparse patterns.
  CREATE TABLE mwt_pools (
    commonDir TEXT NOT NULL,
    root TEXT NOT NULL,
    variant TEXT NOT NULL DEFAULT '',
    gitDir TEXT NOT NULL,
    sourceRoot TEXT,
    includedEntries INTEGER NOT NULL DEFAULT 0,
    wanted TEXT,
    isDue INTEGER NOT NULL DEFAULT 0,
    estimate TEXT,
    problem TEXT,
    demand INTEGER NOT NULL DEFAULT 1,
    demandAt INTEGER NOT NULL DEFAULT 0,
    lastUsedAt INTEGER NOT NULL,
    PRIMARY KEY (commonDir, root, variant)
  );
  INSERT INTO mwt_pools (commonDir, root, gitDir, wanted, isDue, estimate, problem, lastUsedAt)
    SELECT commonDir, root, gitDir, wanted, wanted IS NOT NULL, survey, problem, lastUsedAt FROM mwt_sources;
  DROP TABLE mwt_sources;
  ALTER TABLE mwt_prepared RENAME TO mwt_prepared_by_role;
  CREATE TABLE mwt_prepared (
    directory TEXT PRIMARY KEY,
    commonDir TEXT NOT NULL,
    root TEXT NOT NULL,
    variant TEXT NOT NULL,
    role TEXT NOT NULL,
    facts TEXT NOT NULL
  );
  INSERT INTO mwt_prepared SELECT area, commonDir, root, '', role, facts FROM mwt_prepared_by_role;
  DROP TABLE mwt_prepared_by_role;

  -- A list shows how each worktree's last run ended, and shows a create from its first moment.
  ALTER TABLE mwt_worktrees ADD COLUMN lastRun TEXT;
  CREATE TRIGGER mwt_worktree_added AFTER INSERT ON mwt_worktrees
    BEGIN UPDATE mwt_meta SET value = value + 1 WHERE key = 'revision'; END;

  -- The room that a setup script needs depends on the size of its source, which is slow to measure.
  CREATE TABLE mwt_source_sizes (
    sourceRoot TEXT PRIMARY KEY,
    bytes INTEGER NOT NULL,
    measuredAt INTEGER NOT NULL
  ) WITHOUT ROWID;

  -- The first of each worktree's ports. It is null once another worktree has taken them.
  CREATE TABLE mwt_ports (
    worktreeId TEXT PRIMARY KEY REFERENCES mwt_worktrees ON DELETE CASCADE,
    port INTEGER UNIQUE
  ) WITHOUT ROWID;

  -- A checkpoint has entries as a snapshot does, so one worktree now has many sets of them.
  CREATE TABLE mwt_checkpoints (
    id TEXT PRIMARY KEY,
    worktreeId TEXT NOT NULL REFERENCES mwt_worktrees ON DELETE CASCADE,
    number INTEGER,
    facts TEXT,
    manifest TEXT,
    UNIQUE (worktreeId, number)
  );
  CREATE INDEX mwt_entries_snapshot ON mwt_entries (worktreeId, snapshotId, number);
  CREATE TRIGGER mwt_checkpoint_changed AFTER UPDATE ON mwt_checkpoints
    BEGIN UPDATE mwt_meta SET value = value + 1 WHERE key = 'revision'; END;

  -- The private repositories of empty worktrees, which cleanup deletes once no worktree needs them.
  CREATE TABLE mwt_empty_sources (repoRoot TEXT PRIMARY KEY) WITHOUT ROWID;
  `,
];
