import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { takeToken } from "../ci/gitlab/token.ts";
import { CannotCompare } from "../failure.ts";
import type { RawOptions } from "../settings/given.ts";
import { RUBY_LIBRARY } from "../system/installation.ts";
import { compareCommand, refuseUsage } from "./compare.ts";
import {
  addFlags,
  BENCHMARKS,
  BUILD,
  CANDIDATE,
  COMMAND,
  COMPARING,
  type Flag,
  FORCE,
  HTML,
  JUDGING,
  OF_THE_PAST,
  OUTPUTS,
  PREPARING,
  RUNNERS,
  typedFlags,
} from "./flags.ts";
import { complainOf, guardStreams, print } from "./streams.ts";
import { COULD_NOT_COMPARE } from "./verdict.ts";

interface Subcommand {
  usage: string;
  summary: string;
  flags: Flag[];
  /** Gives the exit status. Each loads its own code, so that a comparison does not wait for it. */
  run(flags: RawOptions, files: string[]): Promise<number>;
}

const SUBCOMMANDS: Subcommand[] = [
  {
    usage: "init",
    summary: "write a first benchmark and a GitHub workflow",
    flags: [CANDIDATE, RUNNERS, COMMAND, BUILD, ["--gitlab", "write a GitLab job in place of the workflow"]],
    run: async (flags) => (await import("./init/init.ts")).init(flags),
  },
  {
    usage: "check",
    summary: "try each benchmark on your files alone, and judge nothing",
    flags: [...BENCHMARKS, ...PREPARING, ...OUTPUTS],
    run: async (flags) => (await import("./check.ts")).checkCommand(flags),
  },
  {
    usage: "list",
    summary: "show the benchmarks that would run",
    flags: [...BENCHMARKS, ...PREPARING],
    run: async (flags) => (await import("./project.ts")).listCommand(flags),
  },
  {
    usage: "replay [range]",
    summary: "compare each of the last 20 commits, or of OLD..NEW, with its parent",
    flags: [FORCE, ...OF_THE_PAST, ["--json <file>", "also write an array of the results"]],
    run: async (flags, words) => (await import("./past.ts")).replayCommand(flags, words),
  },
  {
    usage: "bisect",
    summary: "find the commit that made a benchmark slower",
    flags: [
      ["--good <ref>", "a commit that was still fast"],
      ["--bad <ref>", "a later commit that is slow (default: HEAD)"],
      ...OF_THE_PAST,
      ["--json <file>", "also write what was found as JSON"],
    ],
    run: async (flags) => (await import("./past.ts")).bisectCommand(flags),
  },
  {
    usage: "clean",
    summary: "remove the baseline and all else that Duel keeps",
    flags: [CANDIDATE],
    run: async (flags) => (await import("./project.ts")).cleanCommand(flags),
  },
  {
    usage: "report <results...>",
    summary: "merge result files into one report",
    flags: [...OUTPUTS, HTML],
    run: async (flags, files) => (await import("./report.ts")).report(flags, files),
  },
  {
    usage: "history [ref]",
    summary: "show each benchmark's course, as the Action recorded it",
    flags: [
      CANDIDATE,
      ["--commits <n>", "how many first-parent commits to look back (default: 100)"],
      ["--filter <regexp>", "a regular expression that the names of the benchmarks to show must match"],
      ...OUTPUTS,
      ["--html <file>", "also write a page with a chart for each benchmark"],
      ["--badge <file>", "also write an SVG badge that shows any drift"],
    ],
    run: async (flags, [ref]) => (await import("./history.ts")).historyCommand(flags, ref),
  },
  {
    usage: "summarize <files...>",
    summary: "summarize load trials from JSON, CSV or a load tool's output",
    flags: [["--cov-threshold <share>", "flag throughput that varies by more (default: 0.05)"], ...OUTPUTS],
    run: async (flags, files) => (await import("./summarize.ts")).summarize(flags, files),
  },
  {
    usage: "ruby-path",
    summary: 'print the folder that Ruby needs for require "duel/testing"',
    flags: [],
    run: () => print(RUBY_LIBRARY).then(() => 0),
  },
];

const EPILOGUE = `
A flag beats a variable such as DUEL_TIME_LIMIT, which beats .duel.toml and .duel.rb.

Exit status:
  0  passed, or nothing to compare
  1  a regression, or a benchmark that failed
  2  could not compare, or wrong usage`;

/** Runs the command line, and gives the exit status. */
export async function run(args: string[]): Promise<number> {
  guardStreams();
  takeToken();
  try {
    return await dispatch(args);
  } catch (error) {
    await complainOf(error);
    return COULD_NOT_COMPARE;
  }
}

async function dispatch(args: string[]): Promise<number> {
  let status = 0;
  const program = describeProgram().action(async () => {
    status = await compareCommand(typedFlags(program));
  });
  for (const { usage, summary, flags, run } of SUBCOMMANDS) {
    const command = program.command(usage).description(summary);
    addFlags(command, "Options:", flags);
    command.action(async () => {
      status = await run(typedFlags(command), command.args);
    });
  }
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) return await wrongUsage(program, error);
  }
  return status;
}

function describeProgram(): Command {
  const program = new Command("duel")
    .description("Benchmarks the project, uncommitted edits included, beside its baseline, and fails if it is slower.")
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .helpCommand(true)
    .addHelpText("after", EPILOGUE);
  addFlags(program, "What to compare:", [...COMPARING, ...BENCHMARKS]);
  addFlags(program, "Preparing each version:", PREPARING);
  addFlags(program, "Judging:", JUDGING);
  addFlags(program, "Output:", [...OUTPUTS, HTML]);
  return program.optionsGroup("Output:").version(version, "-v, --version", "print Duel's version").helpOption(true);
}

function wrongUsage(program: Command, { code, message }: CommanderError): Promise<number> {
  const [word] = program.args;
  const subcommand = program.commands.find((command) => command.name() === word);
  if (subcommand) throw new CannotCompare(`${message.replace("error: ", "")}\nSee duel ${word} --help.`);
  const unknown = code === "commander.excessArguments" || code === "commander.help";
  const mistake = unknown
    ? `unknown command '${program.args.at(word === "help" ? 1 : 0)}'`
    : message.replace("error: ", "");
  return refuseUsage(typedFlags(program), `${mistake}\nSee duel --help.`);
}
