import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{parseJson}from"./chunk-LXRUHFY7.js";import{joinActions}from"./chunk-Q4EZ3VFM.js";import{mergeAcross}from"./chunk-5WMK2QK6.js";import{statusOf,withStatus}from"./chunk-CB2SOXCC.js";
import{mergeChangedFiles,reachOf}from"./chunk-PQ3CSMYE.js";import{resultSchema}from"./chunk-6PAL3G5T.js";import{LANGUAGES}from"./chunk-5TFA2X4C.js";import{SIDES}from"./chunk-MHZVWKEK.js";
import{clip,oneLine}from"./chunk-HQ6PUYLS.js";import{CannotCompare,reasonOf}from"./chunk-MTZURCU3.js";import{number,object}from"./chunk-COHLVN6P.js";import{createReadStream}from"node:fs";import{resolve}from"node:path";import{buffer}from"node:stream/consumers";var MOST_BYTES=64*2**20,MOST_VALUES=4e6,MOST_MEASURES=500,STOP_EARLY={abortEarly:!0},versioned=object({schema:number()});async function readResults(files){let results=[],room=MOST_BYTES;for(let file of new Map(
files.map(name=>[resolve(name),name])).values()){let content=await buffer(createReadStream(file,{end:room})).catch(error=>{throw refusal(file,`cannot be read (${reasonOf(error)}).`)});if(room-=content.
length,room<0)throw refusal(file,`takes the result files past their limit of ${MOST_BYTES/2**20} MiB in all.`);results.push(parseResult(new TextDecoder().decode(content),file))}return results}function parseResult(text,file){
if(text.trim()==="")throw refusal(file,"is empty. The run that was to write it may have been stopped.");let data=parseJson(file,text,MOST_VALUES),schema=versioned.safeParse(data).data?.schema;if(schema===
void 0)throw refusal(file,"is not a result of Duel's: it has no `schema` number.");if(schema>1)throw refusal(file,`has schema ${schema}, from a newer Duel. This one reads schema 1: upgrade it.`);let parsed=resultSchema.
safeParse(data,STOP_EARLY);if(!parsed.success){let{path=[],message=""}=parsed.error.issues[0]??{};throw refusal(file,`is not a valid result, at ${clip(path.join("."),200)}. ${message}.`)}let flaw=flawIn(
parsed.data);if(flaw)throw refusal(file,`is not a valid result: ${flaw}.`);return parsed.data}function flawIn(result){let{benchmarks,status}=result,measures=benchmarks.flatMap(it=>[it.timed,it.counted,
it.details].flatMap(Object.keys));if(new Set(measures).size>MOST_MEASURES)return`it has more than ${MOST_MEASURES} measures`;let wrong=benchmarks.find(it=>it.passed!==(it.error===null&&(it.accepted||it.
regressed.length===0)));if(wrong)return`\`passed\` is at odds with the rest of the benchmark "${clip(wrong.name,200)}"`;let due=withStatus(result).status;return status===due||[status,due].every(it=>it===
"passed"||it==="nothing_to_compare")?void 0:`its status, ${status}, is at odds with its benchmarks`}function refusal(file,reason){return new CannotCompare(oneLine(`${file} ${reason}`))}import{posix}from"node:path";function mergeResults(results){let[only,another]=results;if(only&&!another&&!only.shard)return only;let ordered=results.toSorted((one,other)=>(one.shard?.index??0)-(other.shard?.index??0)),whole=combine(
ordered),failed=ordered.filter(({status:status2})=>status2==="error"),mistake=mixedCommits(ordered)??(failed.every(({shard})=>shard)?brokenShards(ordered):void 0);if(mistake){let message2=[mistake,failureOf(
failed).message].join(`

`).trim();return{...whole,status:"error",message:message2,benchmarks:[],trials:[]}}let sharded=ordered.some(({shard})=>shard);if(failed.length>0)return{...whole,status:"error",...failureOf(failed),across:sharded?
{}:worstAcross(ordered)};let across=sharded?mergeAcross(ordered):worstAcross(ordered);sharded&&Object.assign(whole,joinActions(whole));let status=statusOf({benchmarks:whole.benchmarks,across}),waived=ordered.
find(({unprepared:unprepared2})=>unprepared2),idle=status==="nothing_to_compare",{message=null,unprepared=null}=waived??(idle?representative(ordered):{}),warned=ordered.filter(result=>idle||!result.shard||
result.status!=="nothing_to_compare"),warnings=distinct(warned.flatMap(it=>it.warnings));return withStatus({...whole,status,message,unprepared,across,warnings})}function representative(results){let result=results.
find(({benchmarks})=>benchmarks.length>0)??results[0];if(!result)throw new CannotCompare("There are no result files to report.");return result}function distinct(values){return[...new Map(values.map(value=>[
JSON.stringify(value),value])).values()]}function combine(results){let base=representative(results),known=read=>distinct(results.flatMap(it=>read(it)??[])),version=side=>{let merged={commit:known(result=>result[side].
commit)[0]??null,ruby:null};for(let language of LANGUAGES){let names=known(result=>result[side][language]);names.length>0&&(merged[language]=names.join(", "))}return merged},apart={directory:known(({settings})=>settings.
directory??null).length>1,languages:LANGUAGES.filter(language=>known(({candidate})=>candidate[language]).length>1)};return{...base,unprepared:null,seconds:results.reduce((longest,{seconds})=>Math.max(
longest,seconds),0),settings:apart.directory?{...base.settings,directory:""}:base.settings,plugins:distinct(results.flatMap(({plugins})=>plugins)),baseline:version("baseline"),candidate:version("candi\
date"),dependencies:distinct(results.flatMap(({dependencies})=>dependencies)),warnings:distinct(results.flatMap(({warnings})=>warnings)),removed:distinct(results.flatMap(({removed})=>removed)),edited_settings:distinct(
results.flatMap(result=>result.edited_settings.map(file=>posix.join(folderOf(result,apart),file)))),...mergedReach(results,apart),...mergedDiff(results,apart),shard:null,across:{},trials:results.flatMap(
({trials})=>trials),benchmarks:results.flatMap(result=>result.benchmarks.map(benchmark=>placed(benchmark,result,apart)))}}function mergedReach(results,apart){if(results.every(result=>result.changed_files===
void 0))return{reach:null};let lists=results.map(result=>result.changed_files?.map(it=>({...it,file:posix.join(folderOf(result,apart),it.file)}))??null),merged=mergeChangedFiles(...lists);return{reach:reachOf(
merged),changed_files:merged}}function mergedDiff(results,apart){let files=results.flatMap(result=>(result.diff??[]).map(it=>({...it,path:posix.join(folderOf(result,apart),it.path)})));return files.length>
0?{diff:[...new Map(files.map(it=>[it.path,it])).values()]}:{}}function folderOf({settings},apart){return apart.directory?settings.directory??"":""}function placed(benchmark,from,apart){let directory=folderOf(
from,apart),toolchains=apart.languages.flatMap(language=>from.candidate[language]??[]).join(", ");return!directory&&!toolchains?benchmark:{...benchmark,file:benchmark.file&&posix.join(directory,benchmark.
file),causes:benchmark.causes.map(cause=>({...cause,file:posix.join(directory,cause.file)})),flame_graphs:benchmark.flame_graphs&&Object.fromEntries(Object.entries(benchmark.flame_graphs).map(([kind,graph])=>[
kind,graph&&{...graph,frames:graph.frames.map(it=>({...it,path:posix.join(directory,it.path)}))}])),statements:benchmark.statements&&Object.fromEntries(Object.entries(benchmark.statements).map(([measure,
statements])=>[measure,statements.map(it=>({...it,sender:it.sender&&{...it.sender,file:posix.join(directory,it.sender.file)}}))])),notes:[`Measured${directory&&` in \`${directory}\``}${toolchains&&` o\
n \`${toolchains}\``}.`,...benchmark.notes]}}function mixedCommits(results){for(let side of SIDES){let commits=distinct(results.flatMap(result=>result[side].commit??[]));if(commits.length<2)continue;let list=commits.
map(commit=>commit.slice(0,12)).join(", ");return`The results are of different ${side} commits (${list}). Merge only the files of one run.`}}function brokenShards(results){let shards=results.flatMap(({
shard})=>shard??[]),[count,otherCount]=distinct(shards.map(shard=>shard.count));if(count===void 0)return;if(shards.length<results.length)return"Some results are shards and some are whole runs. Merge o\
nly one kind.";if(otherCount)return`Some shards are of ${count} parts and some of ${otherCount}. Give every leg the same N.`;let stray=shards.find(({index},place)=>index>count||index===shards[place-1]?.
index);if(stray&&stray.index>count)return`There can be no shard ${stray.index}/${count}.`;if(stray)return`Shard ${stray.index}/${count} is there more than once. Give each leg its own K.`;if(shards.length===
count)return;let gap=shards.findIndex(({index},place)=>index!==place+1),first=`${(gap<0?shards.length:gap)+1}/${count}`,others=count-shards.length-1;return`${others>0?`Shard ${first} and ${others} mor\
e are missing`:`Shard ${first} is missing`}, so there is no verdict. Check that every leg ran, and uploads its result file even when it fails.`}function failureOf(failed){let messages=[...new Map(failed.
toReversed().map(({message,shard})=>[message??"No cause was given.",shard]))].map(([cause,shard])=>shard?`Shard ${shard.index}/${shard.count}: ${cause}`:cause),[side=null,otherSide]=distinct(failed.map(
({unprepared})=>unprepared));return{message:messages.toReversed().join(`

`),unprepared:otherSide===void 0?side:null}}function worstAcross(results){let gravity=({verdict,accepted,noticed})=>verdict==="slower"?3-Number(accepted):Number(noticed),found=results.flatMap(({across})=>Object.
entries(across));return Object.fromEntries(found.sort(([,a],[,b])=>gravity(a)-gravity(b)||a.median-b.median))}export{readResults,mergeResults};
