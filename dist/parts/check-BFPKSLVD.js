import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{RunScope,benchmarkOf,checkedTests,findAll,noActions,noBenchmarks,noneDefined,prepareAlone,runnersFor,select,surveyOwnTests,unchecked}from"./chunk-PS3AUZ6N.js";import"./chunk-G7UIBPWB.js";
import"./chunk-3JKPYMGY.js";import"./chunk-GCK4O5YO.js";import"./chunk-MOUQZAY7.js";import"./chunk-UPKI7K6Q.js";import"./chunk-QWMCL6BX.js";import"./chunk-ISWH6JXJ.js";
import{Outputs}from"./chunk-55RVFMST.js";import{withFront}from"./chunk-DRSLA25V.js";import{EXIT_STATUS}from"./chunk-H56JOPDH.js";import{complain,complainOf,flagLabel,inColor}from"./chunk-SONJLEG6.js";
import{parseOptions}from"./chunk-NNVUWM6P.js";import{Given}from"./chunk-7RUF3ED3.js";import"./chunk-ZSGHQCZG.js";import"./chunk-JOJJYIBS.js";import"./chunk-TQEVG44M.js";import{
redact}from"./chunk-3LADNXW5.js";import{stoppedResult}from"./chunk-ZDXZNT3Z.js";import{LINE_WIDTH,indented,painter}from"./chunk-RUHABZWW.js";import{groupBy,placeText}from"./chunk-TMB3TDBC.js";
import{block}from"./chunk-IIPW3SKV.js";import"./chunk-IGCV4VYA.js";import"./chunk-7UZNQFUF.js";import"./chunk-EBNGJY5Z.js";import"./chunk-JI6MI6ZD.js";import"./chunk-PQ3CSMYE.js";
import{amount,bytes,counting,duration,figure,rounded,withoutDrift}from"./chunk-DULPBXGI.js";import"./chunk-BFH2N3VS.js";import"./chunk-62P3Y7BK.js";import"./chunk-TLUYBAED.js";
import"./chunk-RENAKRA2.js";import"./chunk-KVG2HE5F.js";import"./chunk-IXCBUBSC.js";import"./chunk-TC2JBQGU.js";import"./chunk-XPXJVS5X.js";import"./chunk-NIEJ2PYO.js";
import"./chunk-BWTFXVZD.js";import"./chunk-M7CI474U.js";import"./chunk-6EL3H4RN.js";import"./chunk-JG6LMC6D.js";import"./chunk-W57RZIWQ.js";import"./chunk-ZUITDV7X.js";
import"./chunk-5I6C4MEN.js";import"./chunk-JMBVDSPV.js";import"./chunk-G4HWTMBA.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-7E26I3TS.js";
import"./chunk-WA75CBOY.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-UIBGBFGC.js";import"./chunk-AYY3HEGN.js";import"./chunk-UHNYP7HG.js";
import"./chunk-AXUUMQ2N.js";import"./chunk-W4JO3DOQ.js";import{flowed,oneLine}from"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";import"./chunk-5JE4WZ2H.js";import"./chunk-COHLVN6P.js";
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
error).message);await scope.close();let status=message!==null?"error":benchmarks.some(({error})=>error!==null)?"failed":"passed",warnings=[...scope.run?.host?.warnings??[]];return scope.localFiles.redact(
{status,message,seconds:scope.seconds,warnings,benchmarks})}async function checkAll(run,checked){run.front.progress({type:"step",text:"Preparing the project"});let comparison=await prepareAlone(run),kinds=Object.
entries(runnersFor(comparison)).map(([kind,runner])=>({kind,runner,solo:soloOf(runner)}));try{let found=await findAll(kinds.map(({solo})=>solo));checked.push(...found.unloaded.map(file=>({...unchecked(
file),error:file.error}))),checked.push(...checkedTests(await surveyOwnTests(run,comparison)));let{commands,tests}=run.settings;if(found.defined.candidate.length+commands.length+tests.length+checked.length===
0)throw run.benchmarkFiles.length>0||run.host?.definesBenchmarks?noneDefined(run.settings,run.found):noBenchmarks(run.settings,run.project.languages);let selected=select(found,comparison);if(tests.length>
0&&selected.length+checked.length===0&&!run.settings.shard)throw noActions(run.settings);for(let{kind,runner,solo}of kinds){let own=selected.filter(it=>it.kind===kind).map(it=>benchmarkOf(it,runner,found,
comparison));for await(let one of checkInTurn(own,solo,runner.abilities.repeatsCalls,comparison))checked.push(one);await solo.stop()}}finally{await Promise.all(kinds.map(({runner,solo})=>solo.stop().then(
()=>runner.stop?.())))}}async function*checkInTurn(benchmarks,solo,repeatsCalls,{progress}){for(let sequence of new Set(benchmarks.map(it=>it.sequence))){for(let benchmark of benchmarks.filter(it=>it.
sequence===sequence))progress({type:"step",text:`Running ${benchmark.name}`}),yield await checkOne(benchmark,solo,repeatsCalls);await solo.stop()}}async function checkOne(benchmark,solo,repeatsCalls){
let replies=[],take=async replying=>{let reply=await replying;return replies.push(reply),reply.state==="done"?reply.samples.at(-1):void 0},failure=()=>replies.find(reply=>reply.state!=="done")?.error??
null,isLost=()=>replies.some(({state})=>state==="lost"),n=benchmark.iterations??1,first=await take(solo.open(benchmark)),last=failure()===null?await take(solo.sample(benchmark,{n,collector:"on"})):void 0;
last&&repeatsCalls&&last.elapsed<QUICK_NS&&(n=benchmark.iterations??Math.ceil(SAMPLE_NS/(last.totals.wall||SAMPLE_NS)),last=await take(solo.sample(benchmark,{n,collector:benchmark.collector??(benchmark.
threaded?"on":"held")})));let onRepeating=repeatsCalls&&first&&failure()!==null?"Its first call worked, but a later one failed: ":"",measures=benchmark.measures.flatMap(it=>last&&it.source==="usual"?figureOf(
it,last,n):[]),cold=last?.cached?benchmark.measures.filter(({source})=>source==="empty cache"):[];if(cold.length>0){let reply=await solo.sample(benchmark,{n:1,collector:"on",emptyCache:!0});reply.state===
"lost"&&replies.push(reply);let[sample]=reply.state==="done"?reply.samples:[],differs=({total})=>sample?.totals[total]!==(last?.totals[total]??0)/n;sample&&measures.push(...cold.filter(differs).flatMap(
measure=>figureOf(measure,sample,1)))}isLost()||await take(solo.close(benchmark)),isLost()&&await solo.stop();let error=failure();return{...unchecked(benchmark),error:error===null?null:onRepeating+error,
outcome:(first??last)?.outcome??null,response:(first??last)?.response??null,first_call:repeatsCalls&&first?.totals.wall||null,measures,notes:last?.notes??[]}}function figureOf(measure,{totals},n){let{
name,kind,unit}=measure,total=totals[measure.total];return total==null?[]:kind==="ratio"?[{name,kind,unit,value:total*measure.scale/n}]:[{name,kind,unit:measure.plural??unit,value:measure.memory?total:
total/n}]}async function checkCommand(flags){let outputs=new Outputs(new Given(flags,flagLabel,process.env));outputs.claim();let options=parseOptions(flags,flagLabel),checked=redact(await withFront(front=>check(
options,front),complainOf),process.env),{message,benchmarks}=checked,text=color=>message&&benchmarks.length===0?"":renderChecked(checked,{color});try{await outputs.deliver({data:checked,markdown:()=>block(
`${text(!1)}

${message??""}`.trim(),"text",Number.POSITIVE_INFINITY),text:()=>text(inColor(process.stdout))})}finally{message&&await complain(message)}return EXIT_STATUS[checked.status]}export{checkCommand};
