import type { WorkflowStep } from "../../../runners/language.ts";
import { wantedBy } from "../../../runners/node/provision/interpreter.ts";
import { readVersionFile } from "../../../runners/ruby/provision/version-file.ts";
import { firstLine, nearestVersion } from "../../../runners/version-files.ts";
import { upFrom } from "../../../system/files.ts";
import { databaseOf } from "../database.ts";
import type { Survey } from "../survey.ts";

const DUEL = "github:duel/action#v1";
const USUAL_NODE = 24;
const OLDEST_NODE = 20;

interface Tool {
  image: string;
  /** What the project's files say its version is. */
  version?(folders: string[]): string | undefined;
  /** Debian's packages, and the commands to run after them, for a job that has another language's image. */
  packages: string[];
  commands?: string[];
}

/** The first language that a project needs gives the image. Node can be added to any of them. */
const TOOLS: Record<string, Tool> = {
  ruby: {
    image: "ruby",
    version: (folders) => readVersionFile(folders[0] ?? ".", folders)?.name.replace(/^ruby-/, ""),
    packages: ["ruby-full"],
  },
  python: {
    image: "python",
    version: (folders) => nearestVersion(folders, { ".python-version": firstLine })?.name,
    packages: ["python3-dev", "python3-venv"],
    commands: ["python3 -m venv /opt/python", 'export PATH="/opt/python/bin:$PATH"'],
  },
  go: { image: "golang", packages: ["golang"] },
};

const SERVERS: Record<string, string> = {
  postgresql: "postgresql",
  mysql2: "default-mysql-server",
  trilogy: "default-mysql-server",
};

/**
 * An image, and the commands that give it Duel and all else that GitHub's runner would have.
 * @param steps What the languages need in a GitHub workflow.
 */
export function containerFor(
  { settings, top }: Survey,
  languages: string[],
  steps: WorkflowStep[],
): { image: string; before_script: string[] } {
  const { project } = settings;
  const [first, ...others] = Object.entries(TOOLS).flatMap(([name, tool]) => (languages.includes(name) ? tool : []));
  const named = Number.parseInt(wantedBy({ root: project, tree: top, side: "candidate" })?.range ?? "", 10);
  const node = named >= OLDEST_NODE ? named : USUAL_NODE;
  const version = first?.version?.(upFrom(project, top))?.match(/^\d+(\.\d+)*$/)?.[0];
  const packages = ["nodejs", ...others.flatMap((it) => it.packages), SERVERS[databaseOf(project) ?? ""] ?? []].flat();
  // Debian's own Node is too old in the images of older versions.
  const system = [
    `curl -fsSL https://deb.nodesource.com/setup_${node}.x | bash -`,
    `apt-get install -y ${packages.join(" ")}`,
  ];
  return {
    image: first ? `${first.image}:${version ?? "latest"}` : `node:${node}`,
    before_script: [
      ...(first ? system : []),
      ...others.flatMap(({ commands = [] }) => commands),
      `npm install --global ${DUEL}`,
      ...steps.flatMap(commandsFor),
    ],
  };
}

function commandsFor(step: WorkflowStep): string[] {
  if ("uses" in step) return step.uses.includes("/setup-uv@") ? ["pip install uv"] : [];
  if (step.run.startsWith("pipx ")) return ["pip install pipx && export PIPX_BIN_DIR=/usr/local/bin", step.run];
  // All of a job's commands share one shell.
  return [step.run.startsWith("cd ") ? `(${step.run})` : step.run];
}
