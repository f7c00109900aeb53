import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{spawn}from"node:child_process";import{randomBytes}from"node:crypto";var RUN_MARK=`DUEL_RUN_${randomBytes(8).toString("hex")}`;function isInsideAnotherRun(env){return Object.keys(env).some(name=>/^DUEL_RUN_[\da-f]{16}$/.
test(name))}var SCRIPT=`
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
`,orders;function tellReaper(order,subject){orders??=startReaper(),orders.write(`${order} ${subject}
`)}function startReaper(){let{[RUN_MARK]:_,...env}=process.env,reaper=spawn("/bin/sh",["-c",SCRIPT,RUN_MARK,"-"],{cwd:"/",env,detached:!0,stdio:["pipe","ignore","ignore"]}),pipe=reaper.stdin;return pipe.
on("error",()=>{}),reaper.unref(),pipe.unref(),pipe}export{RUN_MARK,isInsideAnotherRun,tellReaper};
