import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{textOf}from"./chunk-5JE4WZ2H.js";import{spawn}from"node:child_process";import{randomBytes}from"node:crypto";var RUN_MARK=`DUEL_RUN_${randomBytes(8).toString("hex")}`,SCRIPT=`
groups=" "
shift
while IFS=" " read -r order subject; do
  case $order in
    watch) groups="$groups$subject " ;;
    forget) groups="\${groups%% $subject *} \${groups#* $subject }" ;;
    remove) set -- "$@" "$subject" ;;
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
on("error",()=>{}),reaper.unref(),pipe.unref(),pipe}var Tail=class{kept=Buffer.alloc(0);constructor(...streams){for(let stream of streams)stream?.on("data",chunk=>this.add(chunk)),stream?.on("error",()=>{})}add(chunk){this.kept=Buffer.concat([this.kept,
chunk.subarray(-8192)]).subarray(-8192)}get text(){return this.kept.toString().trimEnd().split(`
`).slice(-30).join(`
`)}after(message){return this.text?`${message}
${this.text}`:message}};import{spawn as spawn2}from"node:child_process";import{mkdtempSync}from"node:fs";import{tmpdir}from"node:os";import{join}from"node:path";function start(program,args,options){let child=spawn2(program,args,{cwd:options.cwd,env:{...options.env,[RUN_MARK]:"1"},stdio:options.stdio??["ignore","pipe","pipe"],detached:!0});if(!child.stdio)throw child.
once("error",()=>{}),Object.assign(new Error(`spawn ${program} EMFILE`),{syscall:"spawn"});let group=child.pid;group&&tellReaper("watch",group);let kill=(name="SIGKILL")=>{group&&signal(-group,name)},
ended=new Promise(resolve=>{child.once("error",error=>resolve(`could not be started (${error.message})`)),child.once("exit",(status,name)=>{kill(),group&&tellReaper("forget",group),group=void 0,resolve(
name?`was killed by ${name}`:`exited with status ${status}`)})});return{child,ended,kill}}function signal(id,name){try{process.kill(id,name)}catch{}}async function run(program,args,options){let{child,
ended}=start(program,args,options),tail=new Tail(child.stdout,child.stderr),chunks=[];options.capture&&child.stdout?.on("data",chunk=>chunks.push(chunk));let closed=new Promise(resolve=>child.once("cl\
ose",resolve)),how=await ended;return await within(1,closed),child.stdout?.destroy(),child.stderr?.destroy(),{ok:child.exitCode===0,how,stdout:Buffer.concat(chunks).toString(),tail}}async function within(seconds,work){
let timer,late=new Promise(resolve=>{timer=setTimeout(resolve,Math.min(seconds*1e3,2147483647),void 0)});try{return await Promise.race([work,late])}finally{clearTimeout(timer)}}function temporaryFolder(){
let folder=mkdtempSync(join(tmpdir(),"duel-"));return tellReaper("remove",folder),folder}function statOf(pid){let stat=textOf(`/proc/${pid}/stat`);return stat?.slice(stat.lastIndexOf(")")+2).split(" ")??
[]}export{RUN_MARK,tellReaper,Tail,start,signal,run,within,temporaryFolder,statOf};
