// The package managers that `init` knows.

export interface Manager {
  /** The names of the file that says what to install. */
  lockfiles: string[];
  command: string;
  /** What an install leaves beside the lockfile. The setup script also installs when the first of these is missing. */
  outputs: string[];
  /** If given, this manager is only chosen when one of these is beside the lockfile. */
  signs?: string[];
}

const NODE_MODULES = "node_modules";
const YARN_STATE = [".yarn/cache", ".yarn/unplugged", ".yarn/install-state.gz"];

const NPM: Manager = {
  lockfiles: ["npm-shrinkwrap.json", "package-lock.json"],
  command: "npm ci --prefer-offline --no-audit --no-fund",
  outputs: [NODE_MODULES],
};

const YARN: Manager = {
  lockfiles: ["yarn.lock"],
  command: "yarn install --immutable",
  outputs: [NODE_MODULES, ...YARN_STATE],
};

function pip(environment: string): Manager {
  return {
    lockfiles: ["requirements.txt"],
    command: `{ [ -d ${environment} ] || python3 -m venv ${environment}; } && ${environment}/bin/python -m pip install -r requirements.txt`,
    outputs: [environment],
    signs: [`${environment}/pyvenv.cfg`],
  };
}

/** One list for each language. A directory gets the first manager of each list that fits it. */
export const MANAGERS: Manager[][] = [
  [
    // A project that has changed its manager may still have the old lockfile, so what is installed decides first.
    { ...NPM, signs: ["node_modules/.package-lock.json"] },
    {
      lockfiles: ["pnpm-lock.yaml"],
      // Without a terminal, pnpm would refuse to replace a node_modules that another version of it made.
      command: "pnpm install --frozen-lockfile --prefer-offline --config.confirm-modules-purge=false",
      outputs: [NODE_MODULES],
    },
    {
      lockfiles: ["bun.lock", "bun.lockb"],
      command: "bun install --frozen-lockfile",
      outputs: [NODE_MODULES],
    },
    {
      ...YARN,
      outputs: [".pnp.cjs", ".pnp.data.json", ".pnp.loader.mjs", ...YARN_STATE],
      signs: [".pnp.cjs"],
    },
    { ...YARN, signs: [".yarnrc.yml", ".yarn/install-state.gz"] },
    { ...YARN, command: "yarn install --frozen-lockfile --prefer-offline", outputs: [NODE_MODULES] },
    NPM,
    {
      lockfiles: ["package.json"],
      command: "npm install --no-package-lock --prefer-offline --no-audit --no-fund",
      outputs: [NODE_MODULES],
      signs: [NODE_MODULES],
    },
  ],
  [
    { lockfiles: ["uv.lock"], command: "uv sync --frozen", outputs: [".venv"] },
    { lockfiles: ["poetry.lock"], command: "poetry install --no-interaction", outputs: [".venv"] },
    { lockfiles: ["pdm.lock"], command: "pdm sync", outputs: [".venv"] },
    { lockfiles: ["Pipfile.lock"], command: "pipenv sync --dev", outputs: [".venv"] },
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
  [{ lockfiles: ["composer.lock"], command: "composer install --no-interaction", outputs: ["vendor"] }],
  [{ lockfiles: ["mix.lock"], command: "mix deps.get", outputs: ["deps"] }],
  [{ lockfiles: ["Cargo.lock"], command: "cargo fetch --locked", outputs: [] }],
  [{ lockfiles: ["go.sum"], command: "go mod download", outputs: [] }],
];
