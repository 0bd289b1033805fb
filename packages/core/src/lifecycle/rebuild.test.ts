import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectTidy } from "../../test/audit.ts";
import { workDirsOf } from "../../test/leftovers.ts";
import { useProcesses } from "../../test/processes.ts";
import { script, TEST_ENV, write } from "../../test/repository.ts";
import { addSubmodule, checkOut, folder, stateOf } from "../../test/round-trip.ts";
import { DAY } from "../../test/scene.ts";
import { needsPosix } from "../../test/suites.ts";
import { makeWorld, onVolumes } from "../../test/world.ts";

const start = useProcesses();

onVolumes("a restore that runs setup again", ["plain", "btrfs"], (volume) => {
  /** Gives a worktree whose cache has gone, and whose source has this setup script by now. */
  async function withLostCache(setup, work = (_checkout) => {}, prepare = (_world) => {}) {
    const files = { ".gitignore": "node_modules/\n*.db*\n", a: "base\n" };
    const world = makeWorld({ volume, files, background: "deferred" });
    prepare(world);
    const { id } = await world.worktrees.create({ repoRoot: world.repoRoot, name: "task", runSetup: true });
    const w = await checkOut(world);
    write(w.path, { "node_modules/installed": "" });
    work(w);
    const before = stateOf(w);
    await world.worktrees.remove({ id });
    world.clock.now += 8 * DAY;
    expect((await world.worktrees.gc()).cachesDropped).toHaveLength(1);
    const install = "mkdir -p node_modules; touch node_modules/installed";
    write(world.repoRoot, { ".openclaw/worktree-setup.sh": script(`${install}; ${setup}`) });
    return { w, world, before, restore: () => world.worktrees.restore({ id, index: true }) };
  }

  test("puts back the commits and the index that setup reset", async () => {
    const { w, before, restore } = await withLostCache("git reset -q --hard main", (checkout) => {
      checkout.commit({ committed: "work\n" });
      write(checkout.path, { a: "staged\n" });
      checkout.git("add", "a");
    });
    expect((await restore()).warnings[0]).toContain("HEAD of task moved while setup ran");
    const { status, index } = stateOf(w);
    expect({ status, index }).toEqual({ status: before.status, index: before.index });
    expect(w.read("committed")).toBe("work\n");
  });

  test("leaves no journal of setup's database beside the saved one", async () => {
    const setup = "for file in dev.db dev.db-wal dev.db-shm; do echo setup > $file; done";
    const { w, restore } = await withLostCache(setup, ({ path }) => write(path, { "dev.db": "mine\n" }));
    await restore();
    expect(readdirSync(w.path).filter((name) => name.startsWith("dev.db"))).toEqual(["dev.db"]);
    expect(w.read("dev.db")).toBe("mine\n");
  });

  test("keeps what it writes over, since that may have been typed meanwhile", async () => {
    const { w, world, restore } = await withLostCache("echo typed >> a");
    const [warning] = (await restore()).warnings;
    const kept = join(warning.match(/are in (.*)\.$/)[1], "a");
    expect(w.read("a")).toBe("base\n");
    await world.worktrees.remove(w);
    await restore();
    expect(readFileSync(kept, "utf8")).toBe("base\ntyped\n");
  });

  test("lets setup build from a submodule's unpushed commit", async () => {
    const { w, restore } = await withLostCache(
      "git submodule update -q --init && cp lib/work node_modules/work",
      (checkout) => {
        checkout.git("submodule", "update", "-q", "--init");
        folder(checkout.at("lib")).commit({ work: "unpushed\n" });
        checkout.commit({});
      },
      (world) => addSubmodule(world, folder(world.repoRoot), "lib"),
    );
    expect((await restore()).warnings).toEqual([]);
    expect([w.read("lib/work"), w.read("node_modules/work")]).toEqual(["unpushed\n", "unpushed\n"]);
  });

  test("keeps a commit that was made on a detached HEAD meanwhile, and gets past a dead git's lock", async () => {
    const commit = "git -c user.name=T -c user.email=t@example.com commit -q --allow-empty -m meanwhile";
    const { w, restore } = await withLostCache(
      `git checkout -q --detach; ${commit}; touch "$(git rev-parse --git-dir)/HEAD.lock"`,
    );
    const [ref] = (await restore()).warnings[0].match(/refs\/openclaw\/kept\/[\w/]+/);
    expect(w.git("log", "-1", "--format=%s", ref)).toBe("meanwhile");
    expect(w.git("branch", "--show-current")).toBe("openclaw/task");
  });

  test("does not write over a late write when it is killed and run again", async () => {
    const { w, world, restore } = await withLostCache("true");
    write(workDirsOf(world, "aside")[0], { "removed/tree/a": "late\n" });
    const child = await start(world);
    await expect(child.call("restore", { id: w.id }, { atStep: "restore:filled" })).rejects.toMatchObject({
      code: "died",
    });
    await restore();
    expect([w.read("a"), w.read("a.after-removal")]).toEqual(["base\n", "late\n"]);
  });

  async function killedInSetup() {
    needsPosix("signals");
    const scene = await withLostCache('[ -z "$DIES" ] || { rm node_modules/*; kill -9 $PPID; }');
    const child = await start(scene.world, { env: { ...TEST_ENV, DIES: "1" } });
    await expect(child.call("restore", { id: scene.w.id })).rejects.toMatchObject({ code: "died" });
    return scene;
  }

  test("runs it once more when it was killed in setup", async () => {
    const { w, world, restore } = await killedInSetup();
    expect((await restore()).warnings).toEqual([]);
    expect(existsSync(w.at("node_modules/installed"))).toBe(true);
    await expectTidy(world);
  });

  test("leaves alone what was committed after it was killed, and says what is missing", async () => {
    const { w, world } = await killedInSetup();
    const commit = w.commit({ a: "later\n" });
    expect((await world.worktrees.gc()).warnings).toEqual([
      expect.stringContaining("its files stay as they are"),
      expect.stringContaining("not rebuilt: node_modules/"),
    ]);
    expect([w.read("a"), w.git("rev-parse", "HEAD"), w.git("status", "-s")]).toEqual(["later\n", commit, ""]);
  });
});
