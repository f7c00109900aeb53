import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{measuringRun}from"./chunk-AQI6FEEJ.js";import{countsOf}from"./chunk-FHJLP5CH.js";import{clip,code}from"./chunk-GW6NPHZ7.js";import{getInput,warning}from"./chunk-DOH3YM5L.js";
import{RULES}from"./chunk-R7CUXLT5.js";import{object,string}from"./chunk-D6Q4APRP.js";import{digest}from"./chunk-5JE4WZ2H.js";import{messageOf}from"./chunk-MTZURCU3.js";function withPolicy(result,{comment,failOn,acceptLabel,pushBase}){let noted={comment,fail_on:failOn,accept_label:acceptLabel,push_base:pushBase};return{...result,settings:{...result.settings,...noted}}}
var notedPolicy=object({comment:RULES.comment,fail_on:RULES.failOn,accept_label:string().nullable(),push_base:RULES.pushBase}).transform(it=>({comment:it.comment,failOn:it.fail_on,acceptLabel:it.accept_label,
pushBase:it.push_base}));function policyIn(result){return notedPolicy.safeParse(result.settings).data??{}}function deservesComment(result,mode){let bad=result.status==="failed"||result.status==="error",
{accepted,improvements}=countsOf(result);return{always:!0,results:result.status!=="nothing_to_compare",changes:bad||accepted+improvements>0,failures:bad,never:!1}[mode]}function failsStep(result,failOn,{
payload}){if(failOn==="never")return!1;if(result.status==="error"||countsOf(result).errors>0)return!0;let gatesPull=!!(payload.pull_request??payload.merge_group??payload.workflow_run);return result.status===
"failed"&&(failOn==="every-run"||gatesPull)}var MARKER=/^<!-- duel key=(\w+) head=(\w*) run=(\d+) -->/;async function keepComment(github,thread,markdown,intent){let body=`<!-- duel key=${thread.key} head=${thread.head} run=${thread.run} -->
${markdown}`;for(let attempt=1;;attempt++){let ours=await findOurs(github,thread);if(ours.length>0)return replace(github,thread,ours,body,intent);if(intent!=="post"||await hasMovedOn(github,thread))return;
try{return(await github.createComment(thread.pull,body)).html_url}catch(error){let{status=0}=error;if(status<500||attempt===3)throw error}}}async function hasMovedOn(github,{pull,head}){let current=(await github.
pull(pull).catch(()=>{}))?.head.sha;return!!(head&&current&&current!==head)}async function findOurs(github,thread){let marked=(await github.comments(thread.pull)).flatMap(comment=>{let[,key,head="",run]=comment.
body.match(MARKER)??[];return key===thread.key?[{...comment,head,run:Number(run)}]:[]});if(marked.length===0)return[];let viewer=await github.viewer();return marked.filter(({user})=>user?.login===viewer)}
async function replace(github,thread,ours,body,intent){let[first,...duplicates]=ours;if(!(!first||await isOutdated(github,thread,ours,intent))){first.body!==body&&await github.updateComment(first.id,body);
for(let{id}of duplicates)await github.deleteComment(id);return first.html_url}}async function isOutdated(github,thread,ours,intent){let rivals=ours.filter(({head})=>intent==="retract"||head!==thread.head);
if(rivals.some(({run})=>run>thread.run))return!0;if(!rivals.some(({run,head})=>run===thread.run&&head!==thread.head))return!1;let current=(await github.pull(thread.pull)).head.sha;return rivals.some(({
head})=>head===current)}var LONGEST_SIGNATURE=200;function expectComment(step){!step.job.payload.pull_request&&!step.job.payload.workflow_run||step.github().then(github=>github.viewer()).catch(()=>{})}async function writeComment(step,markdown,intent){
let pull=await step.pull().catch(()=>{});if(!pull?.number)return;let key=getInput("comment-key"),thread={pull:pull.number,key:digest(key||step.identity),head:pull.head.sha,run:measuringRun(step.job)};
try{return await keepComment(await step.github(),thread,markdown+signature(step,key),intent)}catch(error){let{status}=error;warning(`The comment could not be written: ${messageOf(error)}${status===403?
`
${READ_ONLY}`:""}`);return}}var READ_ONLY="It needs the permission `pull-requests: write`, which a fork's pull request never gets. The verdict is in the job summary.";function signature({job,matrix},key){
let leg=matrix.replace(/^null$|[{}"]/g,"").replace(/\s+/g," ").trim(),details=[getInput("working-directory"),leg].filter(Boolean).join(", "),name=key||details&&`${job.name} (${details})`;return name&&
`
<sub>From ${code(clip(name,LONGEST_SIGNATURE))}</sub>
`}export{withPolicy,policyIn,deservesComment,failsStep,expectComment,writeComment};
