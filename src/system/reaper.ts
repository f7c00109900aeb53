import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import type { Socket } from "node:net";

/**
 * A variable that every process of this run inherits. It finds those that left their process group, such as daemons.
 * The name is the run's own, so a run started by another run carries both marks.
 */
export const RUN_MARK = `DUEL_RUN_${randomBytes(8).toString("hex")}`;

/** Whether another run of Duel started this process, as a build or a benchmark may. */
export function isInsideAnotherRun(env: NodeJS.ProcessEnv): boolean {
  return Object.keys(env).some((name) => /^DUEL_RUN_[\da-f]{16}$/.test(name));
}

// This script reads orders until Duel ends, which closes the pipe even after SIGKILL. It then clears up what is still
// listed.
const SCRIPT = `
groups=" "
shift
while IFS=" " read -r order subject; do
  case $order in
    watch) groups="$groups$subject " ;;
    forget) groups="\${groups%% $subject *} \${groups#* $subject }" ;;
    remove) set -- "$@" "$subject" ;;
    spare) for path do shift; [ "$path" = "$subject" ] || set -- "$@" "$path"; done ;;
  esac
done
signal() {
  found=1
  for target in $(for group in $groups; do echo "-$group"; done; grep -ls "$0" /proc/[0-9]*/environ | cut -d/ -f3); do
    kill -s "$1" -- "$target" && found=0
  done
  return $found
}
if signal TERM; then
  for _ in $(seq 30); do sleep 0.1; signal 0 || break; done
  signal KILL
fi
rm -rf -- "$@"
`;

let orders: Socket | undefined;

/**
 * Tells the reaper, a shell that outlives Duel by a moment, which process groups to kill and which folders to remove
 * however the run ends. "forget" withdraws a "watch", and "spare" a "remove".
 */
export function tellReaper(order: "watch" | "forget" | "remove" | "spare", subject: number | string): void {
  orders ??= startReaper();
  orders.write(`${order} ${subject}\n`);
}

function startReaper(): Socket {
  const { [RUN_MARK]: _, ...env } = process.env;
  const reaper = spawn("/bin/sh", ["-c", SCRIPT, RUN_MARK, "-"], {
    cwd: "/",
    env,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const pipe = reaper.stdin as Socket;
  // Someone may kill the reaper. Duel still stops its own processes on every ordinary exit.
  pipe.on("error", () => {});
  reaper.unref();
  pipe.unref();
  return pipe;
}
