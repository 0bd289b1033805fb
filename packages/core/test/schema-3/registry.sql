PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE mwt_meta (key TEXT PRIMARY KEY, value INTEGER NOT NULL);
INSERT INTO mwt_meta VALUES('revision',28);
INSERT INTO mwt_meta VALUES('version',3);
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
    runEndCleanup TEXT, ownsBranch INTEGER NOT NULL DEFAULT 1, root TEXT NOT NULL DEFAULT '',
    UNIQUE (commonDir, name)
  );
INSERT INTO mwt_worktrees VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae','removed','8453a7b69503a3ae','{directory}/repo','{directory}/repo','{directory}/repo/.git','{directory}/repo/.git/worktrees/removed-3e48c62c','{directory}/state/worktrees/8453a7b69503a3ae/removed','openclaw/removed','HEAD','59e4812e8d0be23c75374eb7ca944c5c69f0e63e','manual',NULL,'removed','denied','{"commit":"59e4812e8d0be23c75374eb7ca944c5c69f0e63e","since":1799069362963.4255}','refs/openclaw/snapshots/3e48c62c-9c01-495a-87fc-9c701fa82bae',1799069362868,1799069362868,1799069364845,NULL,1,'{directory}/state/worktrees');
INSERT INTO mwt_worktrees VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b','restored','8453a7b69503a3ae','{directory}/repo','{directory}/repo','{directory}/repo/.git','{directory}/repo/.git/worktrees/restored-68208bc9','{directory}/state/worktrees/8453a7b69503a3ae/restored','openclaw/restored','HEAD','59e4812e8d0be23c75374eb7ca944c5c69f0e63e','manual',NULL,'live','denied','{"commit":"59e4812e8d0be23c75374eb7ca944c5c69f0e63e","since":1799069365265.3367}','refs/openclaw/snapshots/68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',1799069363223,1799069365299,NULL,NULL,1,'{directory}/state/worktrees');
INSERT INTO mwt_worktrees VALUES('c4d7a206-535e-4cd1-a09d-2e45d75e8568','live','8453a7b69503a3ae','{directory}/repo','{directory}/repo','{directory}/repo/.git','{directory}/repo/.git/worktrees/live-c4d7a206','{directory}/state/worktrees/8453a7b69503a3ae/live','openclaw/live','HEAD','59e4812e8d0be23c75374eb7ca944c5c69f0e63e','manual',NULL,'live','denied','{"commit":"59e4812e8d0be23c75374eb7ca944c5c69f0e63e","since":1799069363576.3823}',NULL,1799069363535,1799069363535,NULL,NULL,1,'{directory}/state/worktrees');
INSERT INTO mwt_worktrees VALUES('5b414eb7-7f50-4629-aacb-59bae875a813','remove-held','8453a7b69503a3ae','{directory}/repo','{directory}/repo','{directory}/repo/.git','{directory}/repo/.git/worktrees/remove-held-5b414eb7','{directory}/state/worktrees/8453a7b69503a3ae/remove-held','openclaw/remove-held','HEAD','59e4812e8d0be23c75374eb7ca944c5c69f0e63e','manual',NULL,'live','denied','{"commit":"59e4812e8d0be23c75374eb7ca944c5c69f0e63e","since":1799069363861.0408}',NULL,1799069363835,1799069363835,NULL,NULL,1,'{directory}/state/worktrees');
INSERT INTO mwt_worktrees VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5','remove-committed','8453a7b69503a3ae','{directory}/repo','{directory}/repo','{directory}/repo/.git','{directory}/repo/.git/worktrees/remove-committed-ebf6ccb9','{directory}/state/worktrees/8453a7b69503a3ae/remove-committed','openclaw/remove-committed','HEAD','59e4812e8d0be23c75374eb7ca944c5c69f0e63e','manual',NULL,'removed','denied','{"commit":"59e4812e8d0be23c75374eb7ca944c5c69f0e63e","since":1799069364152.983}','refs/openclaw/snapshots/ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',1799069364121,1799069364121,1799069366307,NULL,1,'{directory}/state/worktrees');
INSERT INTO mwt_worktrees VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00','restore-committed','8453a7b69503a3ae','{directory}/repo','{directory}/repo','{directory}/repo/.git','{directory}/repo/.git/worktrees/restore-committed-e9e71872','{directory}/state/worktrees/8453a7b69503a3ae/restore-committed','openclaw/restore-committed','HEAD','59e4812e8d0be23c75374eb7ca944c5c69f0e63e','manual',NULL,'removed','denied','{"commit":"59e4812e8d0be23c75374eb7ca944c5c69f0e63e","since":1799069366781.3394}','refs/openclaw/snapshots/e9e71872-a12d-4743-b0ff-d8255b210e00',1799069364421,1799069364421,1799069365201,NULL,1,'{directory}/state/worktrees');
CREATE TABLE mwt_intents (
    worktreeId TEXT PRIMARY KEY REFERENCES mwt_worktrees ON DELETE CASCADE,
    intent TEXT NOT NULL
  );
INSERT INTO mwt_intents VALUES('5b414eb7-7f50-4629-aacb-59bae875a813','{"verb":"remove","step":"held","snapshotId":"e1a7409d-f078-463f-be50-bb01fd24e888","registers":false,"area":"{directory}/state/worktrees/.templates/aside-e1a7409d-f078-463f-be50-bb01fd24e888/removed"}');
INSERT INTO mwt_intents VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5','{"verb":"remove","step":"committed","snapshotId":"c7200c16-2ace-43ff-9e8d-99ee8fbddb69","registers":false,"area":"{directory}/state/worktrees/.templates/aside-c7200c16-2ace-43ff-9e8d-99ee8fbddb69/removed"}');
INSERT INTO mwt_intents VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00','{"verb":"restore","step":"committed","snapshotId":"c81ad00f-f62a-49a6-9238-d10ac0422a87","branches":[{"name":"openclaw/restore-committed","tip":"aa8c1ef12184c2b7cb9afbf353a832f3f8325fe3"}],"reusesTree":false,"area":"{directory}/state/worktrees/.templates/restore-restore-committed-fdff5e47-dc35"}');
CREATE TABLE mwt_provisioned (
    worktreeId TEXT NOT NULL REFERENCES mwt_worktrees ON DELETE CASCADE,
    path BLOB NOT NULL, type TEXT NOT NULL DEFAULT 'file',
    PRIMARY KEY (worktreeId, path)
  ) WITHOUT ROWID;
INSERT INTO mwt_provisioned VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',X'2e656e76','file');
INSERT INTO mwt_provisioned VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',X'6e6f64655f6d6f64756c6573','directory');
INSERT INTO mwt_provisioned VALUES('5b414eb7-7f50-4629-aacb-59bae875a813',X'2e656e76','file');
INSERT INTO mwt_provisioned VALUES('5b414eb7-7f50-4629-aacb-59bae875a813',X'6e6f64655f6d6f64756c6573','directory');
INSERT INTO mwt_provisioned VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',X'2e656e76','file');
INSERT INTO mwt_provisioned VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',X'6e6f64655f6d6f64756c6573','directory');
INSERT INTO mwt_provisioned VALUES('c4d7a206-535e-4cd1-a09d-2e45d75e8568',X'2e656e76','file');
INSERT INTO mwt_provisioned VALUES('c4d7a206-535e-4cd1-a09d-2e45d75e8568',X'6e6f64655f6d6f64756c6573','directory');
INSERT INTO mwt_provisioned VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',X'2e656e76','file');
INSERT INTO mwt_provisioned VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',X'6e6f64655f6d6f64756c6573','directory');
INSERT INTO mwt_provisioned VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',X'2e656e76','file');
INSERT INTO mwt_provisioned VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',X'6e6f64655f6d6f64756c6573','directory');
CREATE TABLE mwt_entries (
    worktreeId TEXT NOT NULL REFERENCES mwt_worktrees ON DELETE CASCADE,
    number INTEGER NOT NULL,
    area TEXT NOT NULL,
    path BLOB NOT NULL,
    kind TEXT NOT NULL,
    mode INTEGER NOT NULL,
    mtimeMs REAL NOT NULL,
    oid TEXT, snapshotId TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (worktreeId, number)
  ) WITHOUT ROWID;
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',0,'tree',X'676f6e65','absent',0,0.0,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',1,'tree',X'','directory',493,1799069363189.6943359,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',2,'tree',X'2e656e76','file',384,1799069363187.0185546,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',3,'tree',X'612e747874','blob',420,1799069363187.0185546,'f80cbfe11f4a51840fe7fa87f762335f0b44bb4b','4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',4,'tree',X'636f6d6d69747465642e747874','blob',420,1799069362987.1677245,'2c3f0b3406a2d85464dd9071b6dda85e855261d6','4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',5,'tree',X'6c696272617279','aside',493,1799069363171.1677245,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',6,'tree',X'6e6573746564','aside',493,1799069363189.6943359,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',7,'tree',X'6e65772e747874','blob',420,1799069363187.0185546,'638eb0a7949e47275defea9267eb4c499631cf6a','4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',8,'tree',X'6e6f64655f6d6f64756c6573','included',493,1799069362967.1677246,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',9,'tree',X'6e6f746573','aside',493,1799069363189.6943359,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',10,'tree',X'72756e2e6c6f67','file',420,1799069363189.6943359,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',11,'git',X'434f4d4d49545f454449544d5347','file',420,1799069363010.6464844,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',12,'git',X'48454144','file',420,1799069362931.1677245,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',13,'git',X'6c6f6773','directory',493,1799069362943.1677246,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',14,'git',X'6d6f64756c6573','aside',493,1799069363123.1677245,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',15,'git',X'6c6f67732f48454144','file',420,1799069363010.6464844,NULL,'4a0b0d4e-ee4c-44f3-8787-1964a6391acc');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',0,'tree',X'676f6e65','absent',0,0.0,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',1,'tree',X'','directory',493,1799069363504.279541,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',2,'tree',X'2e656e76','file',384,1799069363501.4814453,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',3,'tree',X'612e747874','blob',420,1799069363501.4814453,'6b16ea5821d1291af1e98b3b0109e22b76ef8147','e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',4,'tree',X'636f6d6d69747465642e747874','blob',420,1799069363273.1796875,'6839a58d0658a220471074f471553b2c18bbb304','e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',5,'tree',X'6c696272617279','aside',493,1799069363475.1677245,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',6,'tree',X'6e6573746564','aside',493,1799069363504.279541,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',7,'tree',X'6e65772e747874','blob',420,1799069363501.4814453,'63f2bedcc7438a98c25fbcb63fea95cc896742d8','e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',8,'tree',X'6e6f64655f6d6f64756c6573','included',493,1799069363258.2656249,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',9,'tree',X'6e6f746573','aside',493,1799069363504.279541,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',10,'tree',X'72756e2e6c6f67','file',420,1799069363504.279541,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',11,'git',X'434f4d4d49545f454449544d5347','file',420,1799069363294.6291503,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',12,'git',X'48454144','file',420,1799069363243.1677246,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',13,'git',X'6c6f6773','directory',493,1799069363251.9311523,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',14,'git',X'6d6f64756c6573','aside',493,1799069363403.1677246,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',15,'git',X'6c6f67732f48454144','file',420,1799069363294.6291503,NULL,'e0460771-9314-49b8-a51c-f0e7689f7f71');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',0,'tree',X'676f6e65','absent',0,0.0,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',1,'tree',X'','directory',493,1799069364630.0961914,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',2,'tree',X'2e656e76','file',384,1799069364625.6518554,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',3,'tree',X'612e747874','blob',420,1799069364625.6518554,'4465b69bf044e4b693df20ea355b12f669ae2e7c','c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',4,'tree',X'636f6d6d69747465642e747874','blob',420,1799069364475.1679687,'7c1500091d2d67c38f5b51df54c7b419ac7436fe','c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',5,'tree',X'6c696272617279','aside',493,1799069364604.6030273,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',6,'tree',X'6e6573746564','aside',493,1799069364630.0961914,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',7,'tree',X'6e65772e747874','blob',420,1799069364625.6518554,'ad9e1120c6b2a7c7c2ac6af6630692ea2e7f30e0','c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',8,'tree',X'6e6f64655f6d6f64756c6573','included',493,1799069364459.1679687,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',9,'tree',X'6e6f746573','aside',493,1799069364630.0961914,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',10,'tree',X'72756e2e6c6f67','file',420,1799069364630.0961914,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',11,'git',X'434f4d4d49545f454449544d5347','file',420,1799069364494.6398926,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',12,'git',X'48454144','file',420,1799069364431.1679687,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',13,'git',X'6c6f6773','directory',493,1799069364444.2092285,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',14,'git',X'6d6f64756c6573','aside',493,1799069364577.8239746,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',15,'git',X'6c6f67732f48454144','file',420,1799069364494.6398926,NULL,'c81ad00f-f62a-49a6-9238-d10ac0422a87');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',0,'tree',X'676f6e65','absent',0,0.0,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',1,'tree',X'','directory',493,1799069364380.4541015,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',2,'tree',X'2e656e76','file',384,1799069364378.5280761,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',3,'tree',X'612e747874','blob',420,1799069364378.5280761,'cea6190bcf3be188423d57bb9c34d50b35352c6f','c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',4,'tree',X'636f6d6d69747465642e747874','blob',420,1799069364172.2019042,'654a4765d2f0ac14001b45ff30f9eee44ea730e0','c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',5,'tree',X'6c696272617279','aside',493,1799069364362.4526366,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',6,'tree',X'6e6573746564','aside',493,1799069364380.4541015,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',7,'tree',X'6e65772e747874','blob',420,1799069364378.5280761,'88ce004a7918193dcd54b31deba5022ec90911da','c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',8,'tree',X'6e6f64655f6d6f64756c6573','included',493,1799069364156.1540527,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',9,'tree',X'6e6f746573','aside',493,1799069364380.4541015,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',10,'tree',X'72756e2e6c6f67','file',420,1799069364380.4541015,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',11,'git',X'434f4d4d49545f454449544d5347','file',420,1799069364195.199707,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',12,'git',X'48454144','file',420,1799069364135.1679687,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',13,'git',X'6c6f6773','directory',493,1799069364143.9353027,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',14,'git',X'6d6f64756c6573','aside',493,1799069364291.1679687,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
INSERT INTO mwt_entries VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',15,'git',X'6c6f67732f48454144','file',420,1799069364195.199707,NULL,'c7200c16-2ace-43ff-9e8d-99ee8fbddb69');
CREATE TABLE mwt_chunks (
    worktreeId TEXT NOT NULL REFERENCES mwt_worktrees ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    position INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (worktreeId, entry, position)
  );
INSERT INTO mwt_chunks VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',2,0,X'2e656e762c2065646974656420696e2072656d6f7665640a');
INSERT INTO mwt_chunks VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',10,0,X'72756e2e6c6f672c2065646974656420696e2072656d6f7665640a');
INSERT INTO mwt_chunks VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',11,0,X'6368616e67650a');
INSERT INTO mwt_chunks VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',12,0,X'7265663a20726566732f68656164732f6f70656e636c61772f72656d6f7665640a');
INSERT INTO mwt_chunks VALUES('3e48c62c-9c01-495a-87fc-9c701fa82bae',15,0,X'3030303030303030303030303030303030303030303030303030303030303030303030303030303020353965343831326538643062653233633735333734656237636139343463356336396630653633652054657374203c74657374406578616d706c652e636f6d3e2031373939303639333632202b30303030096f70656e636c61773a206372656174652d72656d6f7665642d35396539393039662d376566370a3539653438313265386430626532336337353337346562376361393434633563363966306536336520366630333733383232643465303638663639373332326661663038646233366432363439643864322054657374203c74657374406578616d706c652e636f6d3e2031373939303639333633202b3030303009636f6d6d69743a206368616e67650a');
INSERT INTO mwt_chunks VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',2,0,X'2e656e762c2065646974656420696e20726573746f7265640a');
INSERT INTO mwt_chunks VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',10,0,X'72756e2e6c6f672c2065646974656420696e20726573746f7265640a');
INSERT INTO mwt_chunks VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',11,0,X'6368616e67650a');
INSERT INTO mwt_chunks VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',12,0,X'7265663a20726566732f68656164732f6f70656e636c61772f726573746f7265640a');
INSERT INTO mwt_chunks VALUES('68208bc9-f99d-4c6a-a4d6-b5a8f401c11b',15,0,X'3030303030303030303030303030303030303030303030303030303030303030303030303030303020353965343831326538643062653233633735333734656237636139343463356336396630653633652054657374203c74657374406578616d706c652e636f6d3e2031373939303639333633202b30303030096f70656e636c61773a206372656174652d726573746f7265642d39306338653366652d396461630a3539653438313265386430626532336337353337346562376361393434633563363966306536336520323637343336643236623530343031386165633536343962343561316434326433666332646631352054657374203c74657374406578616d706c652e636f6d3e2031373939303639333633202b3030303009636f6d6d69743a206368616e67650a');
INSERT INTO mwt_chunks VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',2,0,X'2e656e762c2065646974656420696e20726573746f72652d636f6d6d69747465640a');
INSERT INTO mwt_chunks VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',10,0,X'72756e2e6c6f672c2065646974656420696e20726573746f72652d636f6d6d69747465640a');
INSERT INTO mwt_chunks VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',11,0,X'6368616e67650a');
INSERT INTO mwt_chunks VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',12,0,X'7265663a20726566732f68656164732f6f70656e636c61772f726573746f72652d636f6d6d69747465640a');
INSERT INTO mwt_chunks VALUES('e9e71872-a12d-4743-b0ff-d8255b210e00',15,0,X'3030303030303030303030303030303030303030303030303030303030303030303030303030303020353965343831326538643062653233633735333734656237636139343463356336396630653633652054657374203c74657374406578616d706c652e636f6d3e2031373939303639333634202b30303030096f70656e636c61773a206372656174652d726573746f72652d636f6d6d69747465642d38343465306530372d373139320a3539653438313265386430626532336337353337346562376361393434633563363966306536336520616138633165663132313834633262376362396166626633353361383332663366383332356665332054657374203c74657374406578616d706c652e636f6d3e2031373939303639333634202b3030303009636f6d6d69743a206368616e67650a');
INSERT INTO mwt_chunks VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',2,0,X'2e656e762c2065646974656420696e2072656d6f76652d636f6d6d69747465640a');
INSERT INTO mwt_chunks VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',10,0,X'72756e2e6c6f672c2065646974656420696e2072656d6f76652d636f6d6d69747465640a');
INSERT INTO mwt_chunks VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',11,0,X'6368616e67650a');
INSERT INTO mwt_chunks VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',12,0,X'7265663a20726566732f68656164732f6f70656e636c61772f72656d6f76652d636f6d6d69747465640a');
INSERT INTO mwt_chunks VALUES('ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5',15,0,X'3030303030303030303030303030303030303030303030303030303030303030303030303030303020353965343831326538643062653233633735333734656237636139343463356336396630653633652054657374203c74657374406578616d706c652e636f6d3e2031373939303639333634202b30303030096f70656e636c61773a206372656174652d72656d6f76652d636f6d6d69747465642d61316534633165332d376365390a3539653438313265386430626532336337353337346562376361393434633563363966306536336520623038616430333035653835333466386630333838313465333465326263306163656265643233302054657374203c74657374406578616d706c652e636f6d3e2031373939303639333634202b3030303009636f6d6d69743a206368616e67650a');
CREATE TABLE mwt_leases (
    token TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    holder TEXT NOT NULL,
    bytes INTEGER NOT NULL
  , since INTEGER NOT NULL DEFAULT 0);
INSERT INTO mwt_leases VALUES('a97d1275-aa0e-4855-94bd-ad55c918c691','lock','5b414eb7-7f50-4629-aacb-59bae875a813','13234 3702d169-1295-43fa-a80b-0e451242a5da',0,1799069365690);
INSERT INTO mwt_leases VALUES('5fb6b0b3-a0ee-401a-8ede-150fdd56d253','lock','ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5','13279 da92b9a2-050e-46b4-b293-940535b249d4',0,1799069366076);
INSERT INTO mwt_leases VALUES('12edcaee-e690-4241-af4e-6f8435467342','lock','e9e71872-a12d-4743-b0ff-d8255b210e00','13451 6b6a5232-c369-4971-a5e3-89bc7457b019',0,1799069366712);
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
INSERT INTO mwt_sources VALUES('{directory}/repo/.git','{directory}/state/worktrees','{directory}/repo/.git',NULL,'{"commit":"0f05c0c06f74f22023d1d833a7aea8f7391b22cb","policy":"a48c2da612bea27dfbd4e8cb16a646941962a5097f94f5a934becbb2a72498cc","bytes":20480,"files":226,"filtered":false}',NULL,1799069366854);
CREATE TABLE mwt_prepared (
    commonDir TEXT NOT NULL,
    root TEXT NOT NULL,
    role TEXT NOT NULL,
    area TEXT NOT NULL,
    facts TEXT NOT NULL,
    PRIMARY KEY (commonDir, root, role)
  );
INSERT INTO mwt_prepared VALUES('{directory}/repo/.git','{directory}/state/worktrees','spare','{directory}/state/worktrees/.templates/spare-99f98ad0-4594','{"commit":"0f05c0c06f74f22023d1d833a7aea8f7391b22cb","policy":"a48c2da612bea27dfbd4e8cb16a646941962a5097f94f5a934becbb2a72498cc","bytes":20480,"files":226,"filtered":false,"since":1799069366940.9053,"index":"2844522 18324 1799069366940.0889"}');
CREATE TABLE mwt_fetches (commonDir TEXT PRIMARY KEY, serial INTEGER NOT NULL, result TEXT NOT NULL);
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
INSERT INTO mwt_snapshots VALUES('4a0b0d4e-ee4c-44f3-8787-1964a6391acc','3e48c62c-9c01-495a-87fc-9c701fa82bae','removal','saved',1799069364664,5032,0,'split',0,NULL,0,1,'{"format":2,"base":{"commit":"59e4812e8d0be23c75374eb7ca944c5c69f0e63e","since":1799069362963.4255},"head":{"commit":"6f0373822d4e068f697322faf08db36d2649d8d2","branch":"openclaw/removed"},"branch":{"name":"openclaw/removed","tip":"6f0373822d4e068f697322faf08db36d2649d8d2","config":[]},"index":[{"path":"a.txt","mode":"100644","oid":"a9bbbffb479e3b3e8865446bd54663388c0977b8"},{"path":"committed.txt","mode":"100644","oid":"2c3f0b3406a2d85464dd9071b6dda85e855261d6"}],"unchangedAside":[],"intentToAdd":[],"resolved":[],"unstage":[],"assumeUnchanged":[],"skipWorktree":[],"tags":[],"bytes":111,"commit":"ee835c0b6de89390b64840ff35a94c353c6e20bd","capturedAt":1799069364670.2202}');
INSERT INTO mwt_snapshots VALUES('e0460771-9314-49b8-a51c-f0e7689f7f71','68208bc9-f99d-4c6a-a4d6-b5a8f401c11b','removal','restored',1799069364942,5045,0,'split',0,NULL,0,1,'{"format":2,"base":{"commit":"59e4812e8d0be23c75374eb7ca944c5c69f0e63e","since":1799069363255.7656},"head":{"commit":"267436d26b504018aec5649b45a1d42d3fc2df15","branch":"openclaw/restored"},"branch":{"name":"openclaw/restored","tip":"267436d26b504018aec5649b45a1d42d3fc2df15","config":[]},"index":[{"path":"a.txt","mode":"100644","oid":"34d69917bf20beb4f7731cadfd08eea84d229bc5"},{"path":"committed.txt","mode":"100644","oid":"6839a58d0658a220471074f471553b2c18bbb304"}],"unchangedAside":[],"intentToAdd":[],"resolved":[],"unstage":[],"assumeUnchanged":[],"skipWorktree":[],"tags":[],"bytes":116,"commit":"632964ae5242e96241d33c8904635fdbee43ba20","capturedAt":1799069364949.437}');
INSERT INTO mwt_snapshots VALUES('c81ad00f-f62a-49a6-9238-d10ac0422a87','e9e71872-a12d-4743-b0ff-d8255b210e00','removal','saved',1799069365102,5182,0,'split',0,NULL,0,1,'{"format":2,"base":{"commit":"59e4812e8d0be23c75374eb7ca944c5c69f0e63e","since":1799069364453.3528},"head":{"commit":"aa8c1ef12184c2b7cb9afbf353a832f3f8325fe3","branch":"openclaw/restore-committed"},"branch":{"name":"openclaw/restore-committed","tip":"aa8c1ef12184c2b7cb9afbf353a832f3f8325fe3","config":[]},"index":[{"path":"a.txt","mode":"100644","oid":"ec8a1108423662bc33ab554b8ae86f9dbd6699d5"},{"path":"committed.txt","mode":"100644","oid":"7c1500091d2d67c38f5b51df54c7b419ac7436fe"}],"unchangedAside":[],"intentToAdd":[],"resolved":[],"unstage":[],"assumeUnchanged":[],"skipWorktree":[],"tags":[],"bytes":161,"commit":"e17db986f246f490b0778218cb7a7cf0eabdc7d1","capturedAt":1799069365109.3784}');
INSERT INTO mwt_snapshots VALUES('e1a7409d-f078-463f-be50-bb01fd24e888','5b414eb7-7f50-4629-aacb-59bae875a813','removal','writing',1799069365725,0,0,'split',0,NULL,0,0,NULL);
INSERT INTO mwt_snapshots VALUES('c7200c16-2ace-43ff-9e8d-99ee8fbddb69','ebf6ccb9-5f29-40d4-bd8f-fefa867e09b5','removal','saved',1799069366111,0,0,'split',0,NULL,0,0,'{"format":2,"base":{"commit":"59e4812e8d0be23c75374eb7ca944c5c69f0e63e","since":1799069364152.983},"head":{"commit":"b08ad0305e8534f8f038814e34e2bc0acebed230","branch":"openclaw/remove-committed"},"branch":{"name":"openclaw/remove-committed","tip":"b08ad0305e8534f8f038814e34e2bc0acebed230","config":[]},"index":[{"path":"a.txt","mode":"100644","oid":"ee540977b369ef5f8c04a529faf52f3016b07abd"},{"path":"committed.txt","mode":"100644","oid":"654a4765d2f0ac14001b45ff30f9eee44ea730e0"}],"unchangedAside":[],"intentToAdd":[],"resolved":[],"unstage":[],"assumeUnchanged":[],"skipWorktree":[],"tags":[],"bytes":156,"commit":"3746187abb16780a60e2440290b1fe0bf48b9df7","capturedAt":1799069366116.8386}');
CREATE INDEX mwt_leases_subject ON mwt_leases (kind, subject);
CREATE TRIGGER mwt_worktree_changed AFTER UPDATE ON mwt_worktrees
    BEGIN UPDATE mwt_meta SET value = value + 1 WHERE key = 'revision'; END;
CREATE TRIGGER mwt_worktree_deleted AFTER DELETE ON mwt_worktrees
    BEGIN UPDATE mwt_meta SET value = value + 1 WHERE key = 'revision'; END;
CREATE INDEX mwt_snapshots_worktree ON mwt_snapshots (worktreeId);
CREATE INDEX mwt_snapshots_state ON mwt_snapshots (state, isTidy, layout, isShareable, keptBytes, cacheBytes);
CREATE INDEX mwt_entries_caches ON mwt_entries (snapshotId) WHERE kind = 'cache';
CREATE TRIGGER mwt_snapshot_measured AFTER UPDATE OF keptBytes ON mwt_snapshots
    BEGIN UPDATE mwt_meta SET value = value + 1 WHERE key = 'revision'; END;
COMMIT;
