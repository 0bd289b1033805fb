// The package managers that `init` knows.

import type { ShellFunction } from "./shell-functions.ts";

export interface Manager {
  /** The names of the file that says what to install. */
  lockfiles: string[];
  command: string;
  /** What an install leaves beside the lockfile. The setup script also installs when the first of these is missing. */
  outputs: string[];
  /** If given, this manager is only chosen when one of these is beside the lockfile. */
  signs?: string[];
  /**
   * Shell patterns for what an install writes, which shows when the source last installed. A manager that checks
   * its lockfile whenever the project runs, as Cargo and Bundler do, needs none.
   */
  records?: string[];
  /** Compares the lockfile with a record that is older. Without it, the script installs. */
  matches?: ShellFunction;
}

const NODE_MODULES = "node_modules";
const NPM_RECORD = "node_modules/.package-lock.json";
const YARN_STATE = [".yarn/cache", ".yarn/unplugged", ".yarn/install-state.gz"];

const NPM: Manager = {
  lockfiles: ["npm-shrinkwrap.json", "package-lock.json"],
  command: "npm ci --prefer-offline --no-audit --no-fund",
  outputs: [NODE_MODULES],
  records: [NPM_RECORD],
  matches: "npm_matches",
};

const YARN: Manager = {
  lockfiles: ["yarn.lock"],
  command: "yarn install --immutable",
  outputs: [NODE_MODULES, ...YARN_STATE],
  records: ["node_modules/.yarn-state.yml"],
};

function python(lockfile: string, command: string, environment = ".venv"): Manager {
  const records = ["lib/*", "Lib"].map((lib) => `${environment}/${lib}/site-packages/*.dist-info/INSTALLER`);
  return { lockfiles: [lockfile], command, outputs: [environment], records };
}

function pip(environment: string): Manager {
  const signs = [`${environment}/pyvenv.cfg`];
  return { ...python("requirements.txt", `pip_install ${environment}`, environment), signs };
}

/** One list for each language. A directory gets the first manager of each list that fits it. */
export const MANAGERS: Manager[][] = [
  [
    // A project that has changed its manager may still have the old lockfile, so what is installed decides first.
    { ...NPM, signs: [NPM_RECORD] },
    {
      lockfiles: ["pnpm-lock.yaml"],
      // Without a terminal, pnpm would refuse to replace a node_modules that another version of it made.
      command: "pnpm install --frozen-lockfile --prefer-offline --config.confirm-modules-purge=false",
      outputs: [NODE_MODULES],
      records: ["node_modules/.pnpm/lock.yaml"],
      matches: "pnpm_matches",
    },
    {
      lockfiles: ["bun.lock", "bun.lockb"],
      command: "bun install --frozen-lockfile",
      outputs: [NODE_MODULES],
      // Bun keeps no record, so the time of the folder has to do.
      records: [NODE_MODULES],
    },
    {
      ...YARN,
      outputs: [".pnp.cjs", ".pnp.data.json", ".pnp.loader.mjs", ...YARN_STATE],
      signs: [".pnp.cjs"],
      records: [".yarn/install-state.gz"],
    },
    { ...YARN, signs: [".yarnrc.yml", ".yarn/install-state.gz"] },
    {
      ...YARN,
      command: "yarn install --frozen-lockfile --prefer-offline",
      outputs: [NODE_MODULES],
      records: ["node_modules/.yarn-integrity"],
      matches: "yarn_matches",
    },
    NPM,
    {
      lockfiles: ["package.json"],
      command: "npm install --no-package-lock --prefer-offline --no-audit --no-fund",
      outputs: [NODE_MODULES],
      signs: [NODE_MODULES],
      records: [NPM_RECORD],
    },
  ],
  [
    // An exact sync would delete the extras and groups that were installed in the source.
    python("uv.lock", "uv sync --frozen --inexact"),
    python("poetry.lock", "poetry install --no-interaction"),
    python("pdm.lock", "pdm sync"),
    python("Pipfile.lock", "pipenv sync --dev"),
    pip(".venv"),
    pip("venv"),
  ],
  [
    {
      lockfiles: ["Gemfile.lock"],
      command: "bundle install",
      outputs: ["vendor/bundle", ".bundle"],
      signs: ["vendor/bundle"],
    },
    { lockfiles: ["Gemfile.lock"], command: "bundle install", outputs: [] },
  ],
  [
    {
      lockfiles: ["composer.lock"],
      command: "composer install --no-interaction",
      outputs: ["vendor"],
      records: ["vendor/composer/installed.json"],
    },
  ],
  [{ lockfiles: ["mix.lock"], command: "mix deps.get", outputs: ["deps"] }],
  [{ lockfiles: ["Cargo.lock"], command: "cargo fetch --locked", outputs: [] }],
  [{ lockfiles: ["go.sum"], command: "go mod download", outputs: [] }],
];
