#!/usr/bin/env node
import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{Outputs}from"./parts/chunk-SYYZEW3J.js";import{withFront}from"./parts/chunk-TEXS2QXX.js";import{COULD_NOT_COMPARE,announce}from"./parts/chunk-5IG74YWS.js";import{BENCHMARKS,BUILD,CANDIDATE,COMMAND,
COMPARING,Command,CommanderError,JUDGING,OUTPUTS,PREPARING,addFlags,complainOf,flagLabel,guardStreams,print,typedFlags}from"./parts/chunk-TBLS5RXC.js";import{parseOptions}from"./parts/chunk-22D4DY6Y.js";
import"./parts/chunk-XBWHOUPH.js";import{Given}from"./parts/chunk-4JZBTUPG.js";import"./parts/chunk-6ES6LQHF.js";import"./parts/chunk-YT6TMNDO.js";import"./parts/chunk-TQEVG44M.js";import"./parts/chunk-KPTH46OA.js";
import"./parts/chunk-7EG5W6BO.js";import{stoppedResult}from"./parts/chunk-CGGW2XW2.js";import"./parts/chunk-LP4DUQSY.js";import"./parts/chunk-QTZ5V2DJ.js";import"./parts/chunk-7UZNQFUF.js";import"./parts/chunk-MNNDUANA.js";
import{RUBY_LIBRARY}from"./parts/chunk-RYNDZRWB.js";import"./parts/chunk-J42UIIYY.js";import"./parts/chunk-DULPBXGI.js";import"./parts/chunk-7ZXQG4BT.js";import"./parts/chunk-TLUYBAED.js";import"./parts/chunk-5JE4WZ2H.js";
import"./parts/chunk-2LSCV7JC.js";import{CannotCompare}from"./parts/chunk-MTZURCU3.js";import"./parts/chunk-BVW4FBYX.js";import"./parts/chunk-7PVHGFRR.js";var version="1.0.0";async function compareCommand(flags){let outputs=outputsOf(flags),result=await withFront(async front=>{outputs.claim();let options=parseOptions(flags,flagLabel),{compare}=await import("./parts/compare-YISP5MUM.js");
return(await compare(options,front)).result},error=>announce(stoppedResult(error),outputs)).catch(stoppedResult);return await announce(result,outputs)}function refuseUsage(flags,mistake){return announce(
stoppedResult(new CannotCompare(mistake)),outputsOf(flags))}function outputsOf(flags){return new Outputs(new Given(flags,flagLabel,process.env))}var SUBCOMMANDS=[{usage:"init",summary:"write a first benchmark and a GitHub workflow",flags:[CANDIDATE,COMMAND,BUILD],run:async flags=>(await import("./parts/init-BKT4PCLE.js")).init(flags)},{usage:"\
check",summary:"try each benchmark on your files alone, and judge nothing",flags:[...BENCHMARKS,...PREPARING,...OUTPUTS],run:async flags=>(await import("./parts/check-UVMEBKYZ.js")).checkCommand(flags)},
{usage:"list",summary:"show the benchmarks that would run",flags:[...BENCHMARKS,...PREPARING],run:async flags=>(await import("./parts/project-IFFV336W.js")).listCommand(flags)},{usage:"clean",summary:"r\
emove the baseline and all else that Duel keeps",flags:[CANDIDATE],run:async flags=>(await import("./parts/project-IFFV336W.js")).cleanCommand(flags)},{usage:"report <results...>",summary:"merge result \
files into one report",flags:OUTPUTS,run:async(flags,files)=>(await import("./parts/report-S5PRFU2N.js")).report(flags,files)},{usage:"summarize <files...>",summary:"summarize load trials from JSON or \
CSV files",flags:[["--cov-threshold <share>","flag throughput that varies by more (default: 0.05)"],...OUTPUTS],run:async(flags,files)=>(await import("./parts/summarize-RJ2RHGB2.js")).summarize(flags,files)},
{usage:"ruby-path",summary:'print the folder that Ruby needs for require "duel/testing"',flags:[],run:()=>print(RUBY_LIBRARY).then(()=>0)}],EPILOGUE=`
A flag beats a variable such as DUEL_TIME_LIMIT, which beats .duel.toml and .duel.rb.

Exit status:
  0  passed, or nothing to compare
  1  a regression, or a benchmark that failed
  2  could not compare, or wrong usage`;async function run(args){guardStreams();try{return await dispatch(args)}catch(error){return await complainOf(error),COULD_NOT_COMPARE}}async function dispatch(args){
let status=0,program=describeProgram().action(async()=>{status=await compareCommand(typedFlags(program))});for(let{usage,summary,flags,run:run2}of SUBCOMMANDS){let command=program.command(usage).description(
summary);addFlags(command,"Options:",flags),command.action(async()=>{status=await run2(typedFlags(command),command.args)})}try{await program.parseAsync(args,{from:"user"})}catch(error){if(!(error instanceof
CommanderError))throw error;if(error.exitCode!==0)return await wrongUsage(program,error)}return status}function describeProgram(){let program=new Command("duel").description("Benchmarks the project, u\
ncommitted edits included, beside its baseline, and fails if it is slower.").enablePositionalOptions().exitOverride().configureOutput({outputError:()=>{}}).helpCommand(!0).addHelpText("after",EPILOGUE);
return addFlags(program,"What to compare:",[...COMPARING,...BENCHMARKS]),addFlags(program,"Preparing each version:",PREPARING),addFlags(program,"Judging:",JUDGING),addFlags(program,"Output:",OUTPUTS),
program.optionsGroup("Output:").version(version,"-v, --version","print Duel's version").helpOption(!0)}function wrongUsage(program,{code,message}){let[word]=program.args;if(program.commands.find(command=>command.
name()===word))throw new CannotCompare(`${message.replace("error: ","")}
See duel ${word} --help.`);let mistake=code==="commander.excessArguments"||code==="commander.help"?`unknown command '${program.args.at(word==="help"?1:0)}'`:message.replace("error: ","");return refuseUsage(
typedFlags(program),`${mistake}
See duel --help.`)}process.exit(await run(process.argv.slice(2)));
