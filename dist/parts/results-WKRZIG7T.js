import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{mergeResults,readResults}from"./chunk-C2QFGTEX.js";import{isTrialFile,readTrials}from"./chunk-3VQAGFT2.js";import"./chunk-RAEHAUGU.js";import"./chunk-VNCPR2SC.js";import{
PassedCommits,applyAcceptance,expectComment,isLabelled,policyIn}from"./chunk-QVPMC6ZC.js";import"./chunk-Q4EZ3VFM.js";import"./chunk-G7UIBPWB.js";import{resolveSettings}from"./chunk-GCK4O5YO.js";
import"./chunk-QWMCL6BX.js";import"./chunk-ZSGHQCZG.js";import{summarize}from"./chunk-JOJJYIBS.js";import{stoppedResult}from"./chunk-ZDXZNT3Z.js";import"./chunk-TMB3TDBC.js";
import"./chunk-IIPW3SKV.js";import{withStatus}from"./chunk-IGCV4VYA.js";import"./chunk-7UZNQFUF.js";import"./chunk-PQ3CSMYE.js";import{counting}from"./chunk-DULPBXGI.js";
import"./chunk-62P3Y7BK.js";import"./chunk-TLUYBAED.js";import"./chunk-BWTFXVZD.js";import"./chunk-ZUITDV7X.js";import"./chunk-JMBVDSPV.js";import"./chunk-R7NFRQGH.js";
import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import{glob}from"./chunk-AYY3HEGN.js";import"./chunk-UHNYP7HG.js";import"./chunk-W4JO3DOQ.js";
import"./chunk-HQ6PUYLS.js";import{CannotCompare,NothingToCompare}from"./chunk-MTZURCU3.js";import"./chunk-5JE4WZ2H.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";var CAUTION="These figures come from a run of the pull request's own code, which could have altered them.";function distrust(result,head){let benchmarks=result.benchmarks.map(benchmark=>({...benchmark,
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
