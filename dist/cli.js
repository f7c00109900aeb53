#!/usr/bin/env node
import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{jobFor}from"./parts/chunk-FCS3F47Y.js";import{FORMATS,Outputs}from"./parts/chunk-2E6CGN6I.js";import{BENCHMARKS,BUILD,CANDIDATE,COMMAND,COMPARING,Command,CommanderError,FORCE,HTML,JUDGING,OF_THE_PAST,
OUTPUTS,PREPARING,RUNNERS,addFlags,flagLabel,typedFlags}from"./parts/chunk-MTF5DDGF.js";import{parseOptions}from"./parts/chunk-PXRCAO3B.js";import{Given}from"./parts/chunk-B6IF777Z.js";import{takeToken}from"./parts/chunk-6TK5IPK3.js";
import{withFront}from"./parts/chunk-L7ZCL4QR.js";import{COULD_NOT_COMPARE,announce}from"./parts/chunk-B2DFRK4P.js";import{complainOf,guardStreams,print}from"./parts/chunk-AOMDFTKG.js";import"./parts/chunk-H4Q7KKRP.js";
import"./parts/chunk-NL7EBHOC.js";import"./parts/chunk-JM6FNZ5D.js";import"./parts/chunk-UO4O5DLM.js";import"./parts/chunk-XPY7SP6U.js";import"./parts/chunk-TQEVG44M.js";import"./parts/chunk-ZDW6I6X3.js";
import{stoppedResult}from"./parts/chunk-ZDXZNT3Z.js";import"./parts/chunk-QD6HLHIY.js";import"./parts/chunk-K2DGFTWU.js";import"./parts/chunk-E7E627DH.js";import"./parts/chunk-LSZDL53S.js";import"./parts/chunk-HONE4VGV.js";
import"./parts/chunk-CB2SOXCC.js";import"./parts/chunk-7UZNQFUF.js";import"./parts/chunk-5EFV4J7C.js";import"./parts/chunk-PQ3CSMYE.js";import"./parts/chunk-QPTSBMPX.js";import"./parts/chunk-BJYCIJNC.js";
import"./parts/chunk-TLUYBAED.js";import"./parts/chunk-BWTFXVZD.js";import"./parts/chunk-GPLFXDVG.js";import"./parts/chunk-5TFA2X4C.js";import{RUBY_LIBRARY}from"./parts/chunk-WA75CBOY.js";import"./parts/chunk-U4PWPUK6.js";
import"./parts/chunk-MHZVWKEK.js";import"./parts/chunk-2UHWUQHC.js";import"./parts/chunk-HQ6PUYLS.js";import{CannotCompare}from"./parts/chunk-MTZURCU3.js";import{ifReadable}from"./parts/chunk-5LXLIHVQ.js";
import"./parts/chunk-COHLVN6P.js";import"./parts/chunk-7PVHGFRR.js";var version="1.0.0";async function compareCommand(flags){let outputs=outputsOf(flags),early=process.env.GITLAB_CI?ifReadable(()=>parseOptions(flags,flagLabel)):void 0,job=early&&jobFor(early.project,process.env);if(job)return new(await import("./parts/gitlab-6HPLHYVI.js")).
JobCommand(job,early,outputs).compare();let result=await withFront(async front=>{outputs.claim();let options=parseOptions(flags,flagLabel),{compare}=await import("./parts/compare-QLHNOKJJ.js");return(await compare(
options,{...front,html:outputs.wants("html")?"always":void 0})).result},error=>announce(stoppedResult(error),outputs)).catch(stoppedResult);return await announce(result,outputs)}function refuseUsage(flags,mistake){
return announce(stoppedResult(new CannotCompare(mistake)),outputsOf(flags))}function outputsOf(flags){return new Outputs(new Given(flags,flagLabel,process.env),[],FORMATS)}var SUBCOMMANDS=[{usage:"init",summary:"write a first benchmark and a GitHub workflow",flags:[CANDIDATE,RUNNERS,COMMAND,BUILD,["--gitlab","write a GitLab job in place of the workflow"]],run:async flags=>(await import("./parts/init-CJZYMMRO.js")).
init(flags)},{usage:"check",summary:"try each benchmark on your files alone, and judge nothing",flags:[...BENCHMARKS,...PREPARING,...OUTPUTS],run:async flags=>(await import("./parts/check-W2BKYLQK.js")).
checkCommand(flags)},{usage:"list",summary:"show the benchmarks that would run",flags:[...BENCHMARKS,...PREPARING],run:async flags=>(await import("./parts/project-T6FJJ4BQ.js")).listCommand(flags)},{usage:"\
replay [range]",summary:"compare each of the last 20 commits, or of OLD..NEW, with its parent",flags:[FORCE,...OF_THE_PAST,["--json <file>","also write an array of the results"]],run:async(flags,words)=>(await import("./parts/past-ORETTD3L.js")).
replayCommand(flags,words)},{usage:"bisect",summary:"find the commit that made a benchmark slower",flags:[["--good <ref>","a commit that was still fast"],["--bad <ref>","a later commit that is slow (d\
efault: HEAD)"],...OF_THE_PAST,["--json <file>","also write what was found as JSON"]],run:async flags=>(await import("./parts/past-ORETTD3L.js")).bisectCommand(flags)},{usage:"clean",summary:"remove \
the baseline and all else that Duel keeps",flags:[CANDIDATE],run:async flags=>(await import("./parts/project-T6FJJ4BQ.js")).cleanCommand(flags)},{usage:"report <results...>",summary:"merge result files \
into one report",flags:[...OUTPUTS,HTML],run:async(flags,files)=>(await import("./parts/report-75UKMFWG.js")).report(flags,files)},{usage:"history [ref]",summary:"show each benchmark's course, as the A\
ction recorded it",flags:[CANDIDATE,["--commits <n>","how many first-parent commits to look back (default: 100)"],["--filter <regexp>","a regular expression that the names of the benchmarks to show mu\
st match"],...OUTPUTS,["--html <file>","also write a page with a chart for each benchmark"],["--badge <file>","also write an SVG badge that shows any drift"]],run:async(flags,[ref])=>(await import("./parts/history-RSIP2DWA.js")).
historyCommand(flags,ref)},{usage:"summarize <files...>",summary:"summarize load trials from JSON, CSV or a load tool's output",flags:[["--cov-threshold <share>","flag throughput that varies by more (\
default: 0.05)"],...OUTPUTS],run:async(flags,files)=>(await import("./parts/summarize-SRHLAOAG.js")).summarize(flags,files)},{usage:"ruby-path",summary:'print the folder that Ruby needs for require "duel/\
testing"',flags:[],run:()=>print(RUBY_LIBRARY).then(()=>0)}],EPILOGUE=`
A flag beats a variable such as DUEL_TIME_LIMIT, which beats .duel.toml and .duel.rb.

Exit status:
  0  passed, or nothing to compare
  1  a regression, or a benchmark that failed
  2  could not compare, or wrong usage`;async function run(args){guardStreams(),takeToken();try{return await dispatch(args)}catch(error){return await complainOf(error),COULD_NOT_COMPARE}}async function dispatch(args){
let status=0,program=describeProgram().action(async()=>{status=await compareCommand(typedFlags(program))});for(let{usage,summary,flags,run:run2}of SUBCOMMANDS){let command=program.command(usage).description(
summary);addFlags(command,"Options:",flags),command.action(async()=>{status=await run2(typedFlags(command),command.args)})}try{await program.parseAsync(args,{from:"user"})}catch(error){if(!(error instanceof
CommanderError))throw error;if(error.exitCode!==0)return await wrongUsage(program,error)}return status}function describeProgram(){let program=new Command("duel").description("Benchmarks the project, u\
ncommitted edits included, beside its baseline, and fails if it is slower.").enablePositionalOptions().exitOverride().configureOutput({outputError:()=>{}}).helpCommand(!0).addHelpText("after",EPILOGUE);
return addFlags(program,"What to compare:",[...COMPARING,...BENCHMARKS]),addFlags(program,"Preparing each version:",PREPARING),addFlags(program,"Judging:",JUDGING),addFlags(program,"Output:",[...OUTPUTS,
HTML]),program.optionsGroup("Output:").version(version,"-v, --version","print Duel's version").helpOption(!0)}function wrongUsage(program,{code,message}){let[word]=program.args;if(program.commands.find(
command=>command.name()===word))throw new CannotCompare(`${message.replace("error: ","")}
See duel ${word} --help.`);let mistake=code==="commander.excessArguments"||code==="commander.help"?`unknown command '${program.args.at(word==="help"?1:0)}'`:message.replace("error: ","");return refuseUsage(
typedFlags(program),`${mistake}
See duel --help.`)}process.exit(await run(process.argv.slice(2)));
