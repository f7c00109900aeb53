import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{isTrialFile,readTrials}from"./chunk-NHLUHHAG.js";import"./chunk-G3PTZ2WX.js";import{PassedCommits,applyAcceptance}from"./chunk-ZMI36EV6.js";import{expectComment,policyIn}from"./chunk-UARVYVUX.js";
import{servesStrangers}from"./chunk-AQI6FEEJ.js";import{mergeResults,readResults}from"./chunk-WJE3Y6GL.js";import"./chunk-EFNOP3SO.js";import"./chunk-FHJLP5CH.js";import{summarize}from"./chunk-GW6NPHZ7.js";
import"./chunk-SAS2SEDY.js";import"./chunk-DOH3YM5L.js";import"./chunk-TSRKYAHP.js";import{counting}from"./chunk-NAHEWHN6.js";import{glob}from"./chunk-A4YQI3DF.js";import{
resolveSettings}from"./chunk-4GHG6T47.js";import"./chunk-UAM56H7G.js";import{statusOf}from"./chunk-ZF2FWUNH.js";import{stoppedResult}from"./chunk-VVBCYLIH.js";import"./chunk-TLUYBAED.js";
import"./chunk-47E65SZL.js";import"./chunk-D6Q4APRP.js";import"./chunk-PUMJJKJ7.js";import"./chunk-QTURZ3RI.js";import"./chunk-5JE4WZ2H.js";import{CannotCompare,NothingToCompare}from"./chunk-MTZURCU3.js";
import"./chunk-7PVHGFRR.js";var CAUTION="These figures come from a run of the pull request's own code, which could have altered them.";function distrust(result,head){let benchmarks=result.benchmarks.map(benchmark=>({...benchmark,
accepted:!1,passed:benchmark.regressed.length===0&&benchmark.error===null})),across=Object.fromEntries(Object.entries(result.across).map(([measure,found])=>[measure,{...found,accepted:!1}])),{limit,confidence,
directory}=result.settings,failedToCompare=result.status==="error"||result.unprepared!==null;return{...result,status:failedToCompare?"error":statusOf({benchmarks,across}),settings:{limit,confidence,directory},
candidate:{...result.candidate,commit:head},warnings:[CAUTION,...result.warnings],benchmarks,across}}async function gather(step,{options,results:patterns}){let{job}=step,pull=await step.pull();options.comment!=="never"&&expectComment(step);let{resultFiles,trialFiles}=await findFiles(patterns),vetted=result2=>servesStrangers(
job)?distrust(result2,job.payload.workflow_run?.head_sha??pull?.head.sha??null):result2,[read,rows]=await Promise.all([readResults(resultFiles),readTrials(trialFiles)]);if(read.length===0){let result2=stoppedResult(
new NothingToCompare(`Summarized ${counting(rows.length,"trial")}, which get no verdict.`));return{result:vetted(result2),policy:resolveSettings(options,{}),trials:summarize(rows)}}let result=vetted(mergeResults(
read)),policy=resolveSettings(options,policyIn(result)),remembers=job.event==="push"&&policy.pushBase==="last-passed"&&read.some(({shard})=>shard),passed=new PassedCommits(step,result.settings.directory??
""),whole={...result,trials:result.trials.concat(rows)};return{result:await applyAcceptance(step,whole,policy.acceptLabel,async()=>pushedCommits(step)),policy,remember:remembers?judged=>passed.record(
result.candidate.commit??job.sha,judged):void 0}}async function findFiles(patterns){let files=(await glob(patterns,{dot:!0,followSymbolicLinks:!1})).sort();if(files.length===0)throw new CannotCompare(
`No file matches the \`results\` input (${patterns.join(", ")}), so there is no verdict. Check that the job that measured uploads its result file even when it fails, and that this job downloads it.`);
let found={resultFiles:[],trialFiles:[]};for(let file of files)found[await isTrialFile(file)?"trialFiles":"resultFiles"].push(file);return found}function pushedCommits({job}){return job.payload.commits?.
map(({id,message})=>({sha:id,message,mainline:!0})).reverse()}export{gather};
