import { spawn } from "node:child_process";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { cli, duel, execute, FEW_ROUNDS, project, repository, scratch, write } from "../support/projects.ts";
import { configuration, SERVERS, shop } from "../support/servers.js";
import { onNewestRuby } from "../support/tools.js";

const names = Object.keys(SERVERS);

test.for(names)("one more request to %s fails the run and is named, unless it is not measured", async (name) => {
  const { measure, statement, reset } = SERVERS[name];
  const benchmarks = `
    extra = -> { Shop.write if Shop.changed? }
    duel("asks more", only: :count) { Shop.read; extra.call }
    duel("untimed", only: :count) { Shop.read; untimed { extra.call } }
    duel("hooks", only: :count, setup: -> { ${reset}; extra.call }, before_sample: extra) { Shop.read }
    duel("undone", only: :count, around_iteration: ->(iteration) { extra.call; Shop.undone(iteration) }) { Shop.write }`;
  const dir = project(
    {
      ".duel.rb": configuration(name, 'c.measure "allocations", skip: true'),
      "lib/shop.rb": shop(name, false),
      "duel/shop_duel.rb": benchmarks,
    },
    { "lib/shop.rb": shop(name, true) },
  );
  const markdown = join(scratch(), "summary.md");
  const { status, output, benchmark } = await duel(
    dir,
    [...FEW_ROUNDS, "--causes", "0", "--markdown", markdown],
    onNewestRuby(),
  );
  expect(status, output).toBe(1);
  const { regressed, counted, details } = benchmark("asks more");
  expect(regressed).toContain(measure);
  expect(counted[measure]).toMatchObject({ baseline: counted[measure].n, candidate: 2 * counted[measure].n });
  expect(details[measure].baseline).not.toContain(statement);
  expect(readFileSync(markdown, "utf8")).toContain(statement);
  for (const other of ["untimed", "hooks", "undone"]) {
    const { n } = benchmark(other).counted[measure];
    expect(benchmark(other)).toMatchObject({ regressed: [], counted: { [measure]: { baseline: n, candidate: n } } });
  }
});

/** The processes whose working directory or arguments are within `folder`. */
async function processesIn(folder) {
  const { stdout } = await execute("sh", ["-c", "ls -l /proc/[0-9]*/cwd; ps -eww -o args"], "/");
  return stdout.split("\n").filter((line) => line.includes(folder));
}

test("a run of all four, killed outright in mid-query, leaves nothing behind", async () => {
  const home = scratch();
  chmodSync(home, 0o755);
  const report = join(home, "report");
  const dir = write(join(home, "project"), {
    ".duel.rb": `Duel.configure do |c|
      c.use :postgresql
      c.use :mysql, env: "MYSQL_URL"
      c.use :redis
      c.use :memcached
    end`,
    "duel/stuck_duel.rb": `duel "stuck" do
      untimed do
        data = Duel::PostgreSQL.execute("SHOW data_directory")[0][0]
        pids = [Duel::Redis.url.delete_prefix("unix://"), Duel::Memcached.servers, Duel::MySQL.socket].map do |path|
          UNIXSocket.new(path).getsockopt(Socket::SOL_SOCKET, Socket::SO_PEERCRED).data.unpack1("i")
        end
        memory = File.readlines("#{data}/postmaster.pid")[6].split.last
        gems = $LOADED_FEATURES.grep_v(%r{/duel|/enc/|\\A[^/]*\\z}).map { |file| File.basename(file) }
        File.write("${report}", [data[%r{.*?/duel-\\h{8}}], memory, gems.join(","), *pids].join(" "))
        Duel::PostgreSQL.execute("DO $$ BEGIN LOOP END LOOP; END $$")
      end
    end`,
  });
  cpSync(dir, join(home, "base"), { recursive: true });
  write(dir, { "lib/changed.rb": "" });

  // As root, this is also the test that an ordinary user can run the servers.
  const root = process.getuid() === 0;
  for (const part of ["dist", "src/runners/ruby/worker", "package.json"])
    cpSync(join(repository, part), join(home, "duel", part), { recursive: true });
  cpSync(process.execPath, join(home, "node"));
  if (root) await execute("chown", ["-R", "nobody", home], "/");
  const run = spawn(
    join(home, "node"),
    [cli.replace(repository, `${home}/duel/`), "--base", "../base", "--jobs", "1"],
    {
      cwd: dir,
      env: { PATH: "/usr/bin:/bin", HOME: home },
      ...(root && { uid: 65534, gid: 65534 }),
    },
  );
  onTestFinished(() => void run.kill("SIGKILL"));
  let output = "";
  for (const stream of [run.stdout, run.stderr]) stream.on("data", (chunk) => (output += chunk));
  const patiently = { timeout: 120_000, interval: 100 };
  await vi.waitUntil(() => run.exitCode !== null || (existsSync(report) && readFileSync(report, "utf8")), patiently);
  expect(run.exitCode, output).toBeNull();

  const [folder, memory, libraries, ...pids] = readFileSync(report, "utf8").split(" ");
  expect(libraries).toBe("socket.so");
  const segments = () => readFileSync("/proc/sysvipc/shm", "utf8").match(/(?<=^ *\S+ +)\d+/gm) ?? [];
  const alive = async () =>
    (await execute("ps", ["-o", "stat=", "-p", pids.join()], "/")).stdout.match(/^[^Z\n]/gm) ?? [];
  await vi.waitFor(
    async () =>
      expect((await execute("ps", ["-eww", "-o", "args"], "/")).stdout).toMatch(/^postgres: duel duel .* DO/m),
    patiently,
  );
  expect(readdirSync(folder)).not.toEqual([]);
  expect(segments()).toContain(memory);
  expect(await alive()).toHaveLength(3);
  expect(await processesIn(folder)).not.toEqual([]);

  run.kill("SIGKILL");
  await vi.waitUntil(() => !existsSync(folder), patiently);
  await vi.waitFor(async () => expect([await alive(), await processesIn(folder)]).toEqual([[], []]), {
    timeout: 20_000,
  });
  expect(segments()).not.toContain(memory);
});
