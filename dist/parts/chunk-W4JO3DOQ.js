import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{clip}from"./chunk-HQ6PUYLS.js";import{CannotCompare,messageOf}from"./chunk-MTZURCU3.js";import{ifReadable,namesIn,remove,textOf}from"./chunk-5JE4WZ2H.js";import{execFileSync}from"node:child_process";import{existsSync,mkdirSync,realpathSync,writeFileSync}from"node:fs";import{join as join2}from"node:path";import{setTimeout as sleep}from"node:timers/promises";import{spawn as spawn2}from"node:child_process";import{mkdtempSync}from"node:fs";import{tmpdir}from"node:os";import{join}from"node:path";import{spawn}from"node:child_process";import{randomBytes}from"node:crypto";var RUN_MARK=`DUEL_RUN_${randomBytes(8).toString("hex")}`,SCRIPT=`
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
on("error",()=>{}),reaper.unref(),pipe.unref(),pipe}import{StringDecoder}from"node:string_decoder";var LAST_LINES=30,LONGEST_LINE=1e3,MOST_CHARACTERS=3400,NEARBY=4,either=(...patterns)=>new RegExp(patterns.map(({source})=>source).join("|")),FRAME=either(/:\d+:in [`'][^']*'$|^\s+from \S+:\d+$/,/^\s+at \S/,
/^\s+File ".*", line \d/,/^goroutine \d|^created by |^[\w./*()-]+\.[\w.]+\([^()]*\)$|^\t\S+:\d+( |$)/,/^c:\d{4} |\[0x[\da-f]+\]|^[\da-f]{8,}-[\da-f]{8,} |^ +\d+ \S+\.(rb|so)$/),FOREIGN=/\/(gems|ruby|node_modules|python[\d.]+|pkg\/mod)\/|<internal:|node:|^c:|0x[\da-f]+\]|^[\da-f]{8,}-|^ +\d+ /,
MESSAGE=/:\d+:in [`'][^']*': |\[BUG\]|(Error|Exception)\b|\b(error|ERROR|fatal|FATAL|panic)(\[\w+\])?:|EADDRINUSE/,Ends=class{constructor(first,last){this.first=first;this.last=last}first;last;lines=[];add(line){
line.number<=(this.lines.at(-1)?.number??-1)||this.lines.push(line)>this.first+this.last&&this.lines.splice(this.first,1)}},Tail=class{decoder=new StringDecoder;unfinished="";count=0;recent=new Ends(0,
LAST_LINES);messages=new Ends(2,8);nearby=new Ends(0,4*NEARBY);frames=new Ends(0,20);depth=0;ownDepth=0;constructor(...streams){for(let stream of streams)stream?.on("data",chunk=>this.add(chunk)),stream?.
on("error",()=>{})}add(chunk){let lines=(this.unfinished+this.decoder.write(chunk)).split(`
`);this.unfinished=clip(lines.pop()??"",LONGEST_LINE);for(let line of lines)this.read(clip(line,LONGEST_LINE).trimEnd())}get text(){let shown=new Map,room=MOST_CHARACTERS;for(let{number,text}of this.byImportance())
shown.has(number)||text.length+3>room||(shown.set(number,text),room-=text.length+3);return[...shown].sort(([one],[other])=>one-other).map(([number,text],index)=>index===0||shown.has(number-1)?text:`\u2026
${text}`).join(`
`).trimEnd()}after(message){let{text}=this;return text?`${message}
${text}`:message}byImportance(){let last=this.unfinished?[{number:this.count,text:this.unfinished,frame:!1}]:[],recent=[...this.recent.lines,...last].reverse().slice(0,LAST_LINES),share=Math.floor((MOST_CHARACTERS-
LONGEST_LINE-100)/this.messages.lines.length);return[...this.messages.lines.map(line=>({...line,text:clip(line.text,share)})),...recent.slice(0,NEARBY),...this.nearby.lines.toReversed(),...this.frames.
lines.toReversed(),...recent.filter(({frame})=>!frame||this.count<=LAST_LINES)]}read(text){let previous=this.recent.lines.at(-1),announces=MESSAGE.test(text),frame=FRAME.test(text)||!announces&&previous?.
frame===!0&&text.startsWith("    "),line={number:this.count++,text,frame};frame?this.readFrame(line):text&&(this.depth=this.ownDepth=0,announces?this.messages.add(line):line.number-(this.messages.lines.
at(-1)?.number??-1/0)<=NEARBY&&this.nearby.add(line)),this.recent.add(line)}readFrame(line){if(this.depth++===0){let above=this.recent.lines.slice(-NEARBY).filter(({text,frame})=>text&&!frame);for(let before of above)
this.nearby.add(before);for(let nearest of above.slice(-1))this.messages.add(nearest)}(this.depth<=2||!FOREIGN.test(line.text)&&this.ownDepth++<5)&&this.frames.add(line)}};function start(program,args,options){let child=spawn2(program,args,{cwd:options.cwd,env:{...options.env,[RUN_MARK]:"1"},stdio:options.stdio??["ignore","pipe","pipe"],detached:!0});if(!child.stdio)throw child.
once("error",()=>{}),Object.assign(new Error(`spawn ${program} EMFILE`),{syscall:"spawn"});let{kill,end}=watchGroup(child.pid),ended=new Promise(resolve=>{child.once("error",error=>resolve(`could not \
be started (${error.message})`)),child.once("exit",(status,name)=>{end(),resolve(name?`was killed by ${name}`:`exited with status ${status}`)})});return{child,ended,kill}}function watchGroup(id){let group=id;
group&&tellReaper("watch",group);let kill=(name="SIGKILL")=>{group&&signal(-group,name)};return{kill,end:()=>{kill(),group&&tellReaper("forget",group),group=void 0}}}function signal(id,name){try{process.
kill(id,name)}catch{}}async function run(program,args,options){let{child,ended,kill}=start(program,args,options),tail=new Tail(child.stdout,child.stderr),captured=stream=>{let chunks=[];return options.
capture&&stream?.on("data",chunk=>chunks.push(chunk)),()=>Buffer.concat(chunks).toString()},[stdout,stderr]=[captured(child.stdout),captured(child.stderr)],closed=new Promise(resolve=>child.once("clos\
e",resolve));options.seconds!==void 0&&!await within(options.seconds,ended)&&kill();let how=await ended;return await within(1,closed),child.stdout?.destroy(),child.stderr?.destroy(),{ok:child.exitCode===
0,how,stdout:stdout(),stderr:stderr(),tail}}async function within(seconds,work){let timer,late=new Promise(resolve=>{timer=setTimeout(resolve,Math.min(seconds*1e3,2147483647),void 0)});try{return await Promise.
race([work,late])}finally{clearTimeout(timer)}}function temporaryFolder(){let folder=mkdtempSync(join(tmpdir(),"duel-"));return tellReaper("remove",folder),folder}function statOf(pid){let stat=textOf(
`/proc/${pid}/stat`);return stat?.slice(stat.lastIndexOf(")")+2).split(" ")??[]}var STATE="tmp/duel",LOCKS="runs",STATE_ENTRY=/^(base|baseline-build|bundles|cached|candidate-build|copy|dependencies|gems|go|launcher-\w+|node|passed|python|rubies|runs|submodules|transit)(\.part)?$/;
function stateFolder(project){let folder=join2(project,STATE);try{return mkdirSync(folder,{recursive:!0}),textOf(join2(folder,".gitignore"))||writeFileSync(join2(folder,".gitignore"),`*
`),realpathSync(folder)}catch(error){throw new CannotCompare(`Duel keeps its state in ${folder}, and cannot write there (${messageOf(error)}).`)}}async function lock(state){let folder=join2(state,LOCKS),
own=join2(folder,String(process.pid));for(let attempt=1;;attempt++){mkdirSync(folder,{recursive:!0}),writeFileSync(own,birthOf(process.pid)??"");let other=namesIn(folder).find(pid=>Number(pid)!==process.
pid&&isRunning(join2(folder,pid),Number(pid)));if(!other)return()=>remove(own);if(remove(own),attempt===3)throw new CannotCompare(`Another run of Duel (process ${other}) is using this project. Wait fo\
r it, or stop it.`);await sleep(Math.random()*40)}}function isRunning(entry,pid){let birth=birthOf(pid);return birth===void 0&&remove(entry),birth!==void 0&&textOf(entry)===birth}function birthOf(pid){
if(existsSync("/proc/self/stat")){let fields=statOf(pid);return fields[0]==="Z"?void 0:fields[19]}let options={encoding:"utf8",env:{LC_ALL:"C",TZ:"UTC"}};return ifReadable(()=>execFileSync("/bin/ps",[
"-o","lstart=","-p",String(pid)],options))}export{RUN_MARK,tellReaper,Tail,start,watchGroup,signal,run,within,temporaryFolder,statOf,STATE,LOCKS,STATE_ENTRY,stateFolder,lock};
