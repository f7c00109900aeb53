import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{isTrialFile,readTrials}from"./chunk-OQEV2OUD.js";import"./chunk-KCY66RXT.js";import{PassedCommits,applyAcceptance,expectComment,isLabelled,policyIn}from"./chunk-ZJ3BD3PA.js";import{
mergeResults,readResults}from"./chunk-K4HIPCKC.js";import"./chunk-BBTHUC2Z.js";import"./chunk-3ISSLUJW.js";import{summarize}from"./chunk-3OL77TDR.js";import"./chunk-MNNDUANA.js";
import{glob}from"./chunk-A4YQI3DF.js";import{resolveSettings}from"./chunk-67CZZWVB.js";import"./chunk-NZIHJQY2.js";import{withStatus}from"./chunk-NGN3D2RH.js";import"./chunk-V42ZOJXS.js";
import{stoppedResult}from"./chunk-XLLXCSEF.js";import"./chunk-EDA3AITK.js";import"./chunk-TLUYBAED.js";import{counting}from"./chunk-NAHEWHN6.js";import"./chunk-TWVL4PPP.js";
import"./chunk-HKH2S3ZL.js";import"./chunk-CNNQONXO.js";import"./chunk-5JE4WZ2H.js";import"./chunk-3TFBMRNB.js";import"./chunk-BVW4FBYX.js";import{CannotCompare,NothingToCompare}from"./chunk-MTZURCU3.js";
import"./chunk-7PVHGFRR.js";var CAUTION="These figures come from a run of the pull request's own code, which could have altered them.";function distrust(result,head){let benchmarks=result.benchmarks.map(benchmark=>({...benchmark,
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
