import { join } from "node:path";
import type { Cache } from "../../../build/context.ts";
import { entry } from "../../../causes/account.ts";
import { CannotCompare } from "../../../failure.ts";
import type { Settings } from "../../../settings/settings.ts";
import { RUBY_LIBRARY } from "../../../system/installation.ts";
import type { Environment } from "../../../system/processes.ts";
import type { Version } from "../../../trees/version.ts";
import type { PrepareWorker } from "../../comparison.ts";
import { type Host, startHost } from "../host/host.ts";
import { rubyOf } from "../provision/runtime.ts";

/** The Rails plugin's name for each adapter, or scheme of a URL. */
const KINDS = { sqlite: /^sqlite/, postgresql: /^postg/, mysql2: /^mysql/, trilogy: /^trilogy/ };

/** Gives each worker an empty database of the kind that its application asks for. Making it starts nothing. */
export class Databases {
  private readonly hosts = new Map<string, Promise<Host>>();
  private readonly prepared = new Map<string, Promise<Environment>>();

  constructor(
    private readonly settings: Settings,
    private readonly store: { stateDir: string; cache?: Cache },
  ) {}

  /** @param folder An empty folder that lasts as long as the worker. */
  async provide(adapter: string, version: Version, folder: string): ReturnType<PrepareWorker> {
    const [kind] = Object.entries(KINDS).find(([, pattern]) => pattern.test(adapter)) ?? [];
    if (!kind) {
      const named = adapter ? `the adapter ${JSON.stringify(adapter)}` : "no adapter";
      throw new CannotCompare(
        `The ${version.side}'s config/database.yml names ${named} for its tests. ` +
          "Duel gives them a database of its own, which can be SQLite, PostgreSQL or MySQL.",
        version.side,
      );
    }
    if (kind === "sqlite") return { env: { DUEL_RAILS_DATABASE: kind, DUEL_RAILS_SQLITE: folder }, async stop() {} };
    const host = await entry(this.hosts, kind, () => this.start(kind, version));
    const ofVersion = await entry(this.prepared, `${kind} ${version.side}`, () => host.prepareVersion(version));
    const { env, stop } = await host.prepareWorker(version.side);
    // Database Cleaner takes the socket in Duel's own DATABASE_URL for a remote host.
    const own = { DUEL_RAILS_DATABASE: kind, DATABASE_CLEANER_ALLOW_REMOTE_DATABASE_URL: "true" };
    return { env: { ...ofVersion, ...env, ...own }, stop };
  }

  async stop(): Promise<void> {
    await Promise.allSettled([...this.hosts.values()].map(async (host) => (await host).stop()));
  }

  private start(kind: string, version: Version): Promise<Host> {
    const { project, config, timeout, timeLimit } = this.settings;
    return startHost({
      ...{ ...this.store, project, timeout, timeLimit },
      config: join(RUBY_LIBRARY, "duel/tests/database.rb"),
      ruby: rubyOf(version).path,
      env: { ...version.env, DUEL_RAILS_DATABASE: kind, ...(config && { DUEL_RAILS_CONFIG: config }) },
      loadPath: [],
    });
  }
}
