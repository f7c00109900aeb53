import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{Outputs}from"./chunk-SYYZEW3J.js";import{withFront}from"./chunk-TEXS2QXX.js";import{EXIT_STATUS}from"./chunk-5IG74YWS.js";import{complain,complainOf,flagLabel,inColor}from"./chunk-TBLS5RXC.js";
import{parseOptions}from"./chunk-22D4DY6Y.js";import{LINE_WIDTH,indented,painter}from"./chunk-XBWHOUPH.js";import{Given}from"./chunk-4JZBTUPG.js";import{groupBy,placeText}from"./chunk-6ES6LQHF.js";
import{block}from"./chunk-YT6TMNDO.js";import{RunScope,benchmarkOf,checkedTests,findAll,noActions,noBenchmarks,noneDefined,prepareAlone,runnersFor,select,surveyOwnTests,unchecked}from"./chunk-BOO6PQ6S.js";
import"./chunk-AYY3HEGN.js";import"./chunk-QELTNPYF.js";import"./chunk-AK7PB5KK.js";import"./chunk-6W4F3YZW.js";import"./chunk-TQEVG44M.js";import{redact}from"./chunk-KPTH46OA.js";
import"./chunk-7EG5W6BO.js";import{stoppedResult}from"./chunk-CGGW2XW2.js";import"./chunk-M7CI474U.js";import"./chunk-LP4DUQSY.js";import"./chunk-AQXRVDQ3.js";import"./chunk-WBHYAUIV.js";
import"./chunk-QTZ5V2DJ.js";import"./chunk-5OQQSNR6.js";import"./chunk-UHNYP7HG.js";import"./chunk-OR6HMCJA.js";import"./chunk-ISWH6JXJ.js";import"./chunk-7UZNQFUF.js";
import"./chunk-MNNDUANA.js";import"./chunk-ZFBBKLOT.js";import"./chunk-XF7UVOYC.js";import"./chunk-RYNDZRWB.js";import"./chunk-SRFHDQJ2.js";import"./chunk-R7NFRQGH.js";
import"./chunk-J42UIIYY.js";import{amount,bytes,counting,duration,figure,rounded,withoutDrift}from"./chunk-DULPBXGI.js";import"./chunk-YI4GT2IE.js";import"./chunk-7ZXQG4BT.js";
import"./chunk-TLUYBAED.js";import"./chunk-RQVDF6WI.js";import"./chunk-5JE4WZ2H.js";import{flowed,oneLine}from"./chunk-2LSCV7JC.js";import"./chunk-MTZURCU3.js";import"./chunk-BVW4FBYX.js";
import"./chunk-7PVHGFRR.js";function renderChecked({benchmarks,warnings,seconds},{color}){let paint=painter(color),failed=benchmarks.filter(({error})=>error!==null),ran=benchmarks.filter(({error})=>error===null),errors=failed.length>
0?`, ${paint("red",counting(failed.length,"error"))}`:"";return[ran.flatMap(benchmark=>figuresOf(benchmark,paint)),warnings.flatMap(warning=>[paint("yellow","Warning:"),...indented([warning])]),...groupBy(
failed,({error})=>error??"").map(group=>[...group.map(benchmark=>`${paint("red","error:")} ${titleOf(benchmark,paint)}`),...indented([group[0].error??""])]),[`${counting(ran.length,"benchmark")} ran${errors}\
, ${duration(seconds*1e9)}. Nothing was compared.`]].flatMap(lines=>lines.length>0?lines.join(`
`):[]).join(`

`)}function titleOf(benchmark,paint){let place=benchmark.file===null?"":paint("dim",` (${oneLine(placeText(benchmark))})`);return paint("bold",oneLine(benchmark.name))+place}function figuresOf(benchmark,paint){
let{first_call,measures,notes}=benchmark,shown=measures.filter(({name,value})=>value!==0||name==="allocations"),phrases=kind=>shown.filter(it=>it.kind===kind).map(phraseOf),lines=[[...phrases("ratio"),
...first_call===null?[]:[`first call ${duration(first_call)}`]],phrases("counted")].flatMap(some=>flowed(some.map(oneLine),LINE_WIDTH));return[titleOf(benchmark,paint),...indented([...outcomeOf(benchmark).
map(oneLine),...lines,...notes])]}function outcomeOf({response,outcome}){if(!response)return outcome?[outcome]:[];let redirect=response.redirect===null?"":`, redirect to ${response.redirect}`;return[`\
status ${response.status}${redirect}, ${bytes(response.bytes)}`]}function phraseOf({name,kind,value,unit}){return name==="peak_memory"?`${name} ${bytes(value)}`:kind==="counted"?`${name} ${amount(rounded(
withoutDrift(value)))}`:`${name} ${unit==="ns"?duration(value):figure(value)}`}function soloOf(runner){if(runner.solo)return runner.solo();let started,pair=async()=>(started??=(await runner.start({lane:null,peak:!1,hurried:!1})).pair,started);return{find:runner.find?.bind(runner),
open:async benchmark=>(await(await pair()).open(benchmark)).candidate,sample:async(benchmark,batch)=>(await(await pair()).sample(benchmark,{...batch,turns:["candidate"]})).candidate,close:async benchmark=>(await(await pair()).
close(benchmark)).candidate,async stop(){await started?.stop(),started=void 0}}}var QUICK_NS=1e8,SAMPLE_NS=1e5;async function check(options,front){let scope=new RunScope(options,front),benchmarks=[],message=await scope.open().then(run=>checkAll(run,benchmarks)).then(()=>null,error=>stoppedResult(
error).message);return await scope.close(),{status:message!==null?"error":benchmarks.some(({error})=>error!==null)?"failed":"passed",message,seconds:scope.seconds,warnings:[...scope.run?.host?.warnings??
[]],benchmarks}}async function checkAll(run,checked){run.front.progress({type:"step",text:"Preparing the project"});let comparison=await prepareAlone(run),kinds=Object.entries(runnersFor(comparison)).
map(([kind,runner])=>({kind,runner,solo:soloOf(runner)}));try{let found=await findAll(kinds.map(({solo})=>solo));checked.push(...found.unloaded.map(file=>({...unchecked(file),error:file.error}))),checked.
push(...checkedTests(await surveyOwnTests(run,comparison)));let{commands,tests}=run.settings;if(found.defined.candidate.length+commands.length+tests.length+checked.length===0)throw run.benchmarkFiles.
length>0||run.host?.definesBenchmarks?noneDefined(run.settings):noBenchmarks(run.settings,run.languages);let selected=select(found,comparison);if(tests.length>0&&selected.length+checked.length===0&&!run.
settings.shard)throw noActions(run.settings);for(let{kind,runner,solo}of kinds){let own=selected.filter(it=>it.kind===kind).map(it=>benchmarkOf(it,runner,found,comparison));for await(let one of checkInTurn(
own,solo,runner.abilities.repeatsCalls,comparison))checked.push(one);await solo.stop()}}finally{await Promise.all(kinds.map(({runner,solo})=>solo.stop().then(()=>runner.stop?.())))}}async function*checkInTurn(benchmarks,solo,repeatsCalls,{
progress}){for(let sequence of new Set(benchmarks.map(it=>it.sequence))){for(let benchmark of benchmarks.filter(it=>it.sequence===sequence))progress({type:"step",text:`Running ${benchmark.name}`}),yield await checkOne(
benchmark,solo,repeatsCalls);await solo.stop()}}async function checkOne(benchmark,solo,repeatsCalls){let replies=[],take=async replying=>{let reply=await replying;return replies.push(reply),reply.state===
"done"?reply.samples.at(-1):void 0},failure=()=>replies.find(reply=>reply.state!=="done")?.error??null,isLost=()=>replies.some(({state})=>state==="lost"),n=benchmark.iterations??1,first=await take(solo.
open(benchmark)),last=failure()===null?await take(solo.sample(benchmark,{n,collector:"on"})):void 0;last&&repeatsCalls&&last.elapsed<QUICK_NS&&(n=benchmark.iterations??Math.ceil(SAMPLE_NS/(last.totals.
wall||SAMPLE_NS)),last=await take(solo.sample(benchmark,{n,collector:benchmark.threaded?"on":"held"})));let onRepeating=repeatsCalls&&first&&failure()!==null?"Its first call worked, but a later one fa\
iled: ":"",measures=benchmark.measures.flatMap(it=>last&&it.source==="usual"?figureOf(it,last,n):[]),cold=last?.cached?benchmark.measures.filter(({source})=>source==="empty cache"):[];if(cold.length>0){
let reply=await solo.sample(benchmark,{n:1,collector:"on",emptyCache:!0});reply.state==="lost"&&replies.push(reply);let[sample]=reply.state==="done"?reply.samples:[],differs=({total})=>sample?.totals[total]!==
(last?.totals[total]??0)/n;sample&&measures.push(...cold.filter(differs).flatMap(measure=>figureOf(measure,sample,1)))}isLost()||await take(solo.close(benchmark)),isLost()&&await solo.stop();let error=failure();
return{...unchecked(benchmark),error:error===null?null:onRepeating+error,outcome:(first??last)?.outcome??null,response:(first??last)?.response??null,first_call:repeatsCalls&&first?.totals.wall||null,measures,
notes:last?.notes??[]}}function figureOf(measure,{totals},n){let{name,kind,unit}=measure,total=totals[measure.total];return total==null?[]:kind==="ratio"?[{name,kind,unit,value:total*measure.scale/n}]:
[{name,kind,unit:measure.plural??unit,value:measure.memory?total:total/n}]}async function checkCommand(flags){let outputs=new Outputs(new Given(flags,flagLabel,process.env));outputs.claim();let options=parseOptions(flags,flagLabel),checked=redact(await withFront(front=>check(
options,front),complainOf),process.env),{message,benchmarks}=checked,text=color=>message&&benchmarks.length===0?"":renderChecked(checked,{color});try{await outputs.deliver({data:checked,markdown:()=>block(
`${text(!1)}

${message??""}`.trim(),"text",Number.POSITIVE_INFINITY),text:()=>text(inColor(process.stdout))})}finally{message&&await complain(message)}return EXIT_STATUS[checked.status]}export{checkCommand};
