import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{mergeResults,readResults}from"./chunk-K4K6DA4X.js";import{isTrialFile,readTrials}from"./chunk-ZMUH4L3M.js";import"./chunk-6AXKPA3J.js";import"./chunk-3D7P4UOQ.js";import{
PassedCommits,applyAcceptance,expectComment,isLabelled,policyIn}from"./chunk-MF3KVYOC.js";import"./chunk-6ES6LQHF.js";import{summarize}from"./chunk-YT6TMNDO.js";import"./chunk-Q4EZ3VFM.js";
import{glob}from"./chunk-AYY3HEGN.js";import"./chunk-QELTNPYF.js";import{resolveSettings}from"./chunk-6W4F3YZW.js";import{withStatus}from"./chunk-7EG5W6BO.js";import{stoppedResult}from"./chunk-CGGW2XW2.js";
import"./chunk-QTZ5V2DJ.js";import"./chunk-UHNYP7HG.js";import"./chunk-OR6HMCJA.js";import"./chunk-7UZNQFUF.js";import"./chunk-MNNDUANA.js";import"./chunk-R7NFRQGH.js";
import"./chunk-J42UIIYY.js";import{counting}from"./chunk-DULPBXGI.js";import"./chunk-7ZXQG4BT.js";import"./chunk-TLUYBAED.js";import"./chunk-RQVDF6WI.js";import"./chunk-5JE4WZ2H.js";
import"./chunk-2LSCV7JC.js";import{CannotCompare,NothingToCompare}from"./chunk-MTZURCU3.js";import"./chunk-BVW4FBYX.js";import"./chunk-7PVHGFRR.js";var CAUTION="These figures come from a run of the pull request's own code, which could have altered them.";function distrust(result,head){let benchmarks=result.benchmarks.map(benchmark=>({...benchmark,
accepted:!1,passed:benchmark.regressed.length===0&&benchmark.error===null})),across=Object.fromEntries(Object.entries(result.across).map(([measure,found])=>[measure,{...found,accepted:!1}])),{limit,confidence,
directory}=result.settings;return withStatus({...result,status:result.unprepared===null?result.status:"error",settings:{limit,confidence,directory},candidate:{...result.candidate,commit:head},warnings:[
CAUTION,...result.warnings],benchmarks,across})}async function gather(step,options,patterns){let{job}=step,{trigger}=job,pull=await step.pull();options.comment!=="never"&&expectComment(step);let{resultFiles,trialFiles}=await findFiles(patterns),head=trigger.
kind==="follow-up"?trigger.head:pull?.head??null,vetted=result2=>job.servesStrangers?distrust(result2,head):result2,[read,rows]=await Promise.all([readResults(resultFiles),readTrials(trialFiles)]);if(read.
length===0){let result2=stoppedResult(new NothingToCompare(`Summarized ${counting(rows.length,"trial")}, which get no verdict.`));return{result:vetted(result2),policy:resolveSettings(options,{}),trials:summarize(
rows)}}let result=vetted(mergeResults(read)),policy=resolveSettings(options,policyIn(result)),remembers=trigger.kind==="push"&&policy.pushBase==="last-passed"&&read.some(({shard})=>shard),passed=new PassedCommits(
step,result.settings.directory??""),whole={...result,trials:result.trials.concat(rows)},compared=async()=>trigger.kind==="push"?trigger.commits:void 0,labelled=()=>isLabelled(step,policy.acceptLabel,compared);
return{result:await applyAcceptance(step,whole,policy.acceptLabel,compared),policy,remember:remembers?judged=>passed.record(result.candidate.commit??job.sha,judged,labelled):void 0}}async function findFiles(patterns){
let files=(await glob(patterns,{dot:!0,followSymbolicLinks:!1})).sort();if(files.length===0)throw new CannotCompare(`No file matches the \`results\` input (${patterns.join(", ")}), so there is no verd\
ict. Check that the job that measured uploads its result file even when it fails, and that this job downloads it.`);let found={resultFiles:[],trialFiles:[]};for(let file of files)found[await isTrialFile(
file)?"trialFiles":"resultFiles"].push(file);return found}export{gather};
