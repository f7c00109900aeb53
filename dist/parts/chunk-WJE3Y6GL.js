import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{parseJson}from"./chunk-EFNOP3SO.js";import{clip,oneLine}from"./chunk-GW6NPHZ7.js";import{trialRow}from"./chunk-SAS2SEDY.js";import{mergeAcross}from"./chunk-UAM56H7G.js";
import{statusOf}from"./chunk-ZF2FWUNH.js";import{_enum,array,boolean,int,literal,looseObject,number,object,record,string,tuple}from"./chunk-D6Q4APRP.js";import{SIDES}from"./chunk-PUMJJKJ7.js";
import{CannotCompare,reasonOf}from"./chunk-MTZURCU3.js";import{createReadStream}from"node:fs";import{resolve}from"node:path";import{buffer}from"node:stream/consumers";var sides=value=>object({baseline:value,candidate:value}),verdict=_enum(["slower","faster","same","unsettled"]),interval=tuple([number(),number()]).nullable(),spread=object({median:number(),mean:number(),
stddev:number(),cov:number()}),timed=object({verdict,median:number(),interval,pairs:number(),limit:number(),across:boolean(),baseline:number(),candidate:number(),unit:string().nullable().default("ns"),
statistics:sides(spread).nullable().default(null),rare:boolean().default(!1)}),counted=object({baseline:number(),candidate:number(),n:number().positive(),tolerance:number(),allowance:number(),limit:number().
nullable().default(null),unit:string().nullable().default(null),plural:string().nullable().default(null)}),cause=object({file:string(),line:int(),text:string(),changed:boolean().default(!1)}),benchmark=object(
{name:string(),file:string().nullable(),line:int().nullable(),kind:_enum(["ruby","process","load"]).default("ruby"),passed:boolean(),regressed:array(string()),accepted:boolean(),n:number(),seconds:number(),
calls:number().default(0),collector_held:boolean().default(!0),timed:record(string(),timed),counted:record(string(),counted),memory:sides(number()).nullable(),details:record(string(),sides(string().nullable().
default(null))),causes:array(cause),confirmations:array(object({measure:string(),verdict,median:number(),interval,pairs:number()})),notes:array(string()).default([]),skipped:string().nullable(),error:string().
nullable()}),across=object({median:number(),interval,limit:number(),benchmarks:number(),verdict,accepted:boolean().default(!1)}),version=object({commit:string().nullable(),ruby:string().nullable()}),resultSchema=object(
{schema:literal(1),status:_enum(["passed","failed","nothing_to_compare","error"]),message:string().nullable(),unprepared:_enum(["baseline","candidate"]).nullable().default(null),seconds:number(),settings:looseObject(
{limit:number().optional(),confidence:number().optional(),directory:string().optional(),arguments:array(string()).optional()}),plugins:array(string()),baseline:version,candidate:version,dependencies:array(
sides(string().nullable()).extend({name:string()})).default([]),warnings:array(string()).default([]),shard:object({index:int().positive(),count:int().positive(),rounds:record(string(),array(array(number())))}).
nullable().default(null),across:record(string(),across),benchmarks:array(benchmark),trials:array(trialRow).default([])});var MOST_BYTES=64*2**20,MOST_VALUES=4e6,MOST_MEASURES=500,STOP_EARLY={abortEarly:!0},versioned=object({schema:number()});async function readResults(files){let results=[],room=MOST_BYTES;for(let file of new Map(
files.map(name=>[resolve(name),name])).values()){let content=await buffer(createReadStream(file,{end:room})).catch(error=>{throw refusal(file,`cannot be read (${reasonOf(error)}).`)});if(room-=content.
length,room<0)throw refusal(file,`takes the result files past their limit of ${MOST_BYTES/2**20} MiB in all.`);results.push(parseResult(new TextDecoder().decode(content),file))}return results}function parseResult(text,file){
if(text.trim()==="")throw refusal(file,"is empty. The run that was to write it may have been stopped.");let data=parseJson(file,text,MOST_VALUES),schema=versioned.safeParse(data).data?.schema;if(schema===
void 0)throw refusal(file,"is not a result of Duel's: it has no `schema` number.");if(schema>1)throw refusal(file,`has schema ${schema}, from a newer Duel. This one reads schema 1: upgrade it.`);let parsed=resultSchema.
safeParse(data,STOP_EARLY);if(!parsed.success){let{path=[],message=""}=parsed.error.issues[0]??{};throw refusal(file,`is not a valid result, at ${clip(path.join("."),200)}. ${message}.`)}let flaw=flawIn(
parsed.data);if(flaw)throw refusal(file,`is not a valid result: ${flaw}.`);return parsed.data}function flawIn(result){let{benchmarks,status}=result,measures=benchmarks.flatMap(it=>[it.timed,it.counted,
it.details].flatMap(Object.keys));if(new Set(measures).size>MOST_MEASURES)return`it has more than ${MOST_MEASURES} measures`;let wrong=benchmarks.find(it=>it.passed!==(it.error===null&&(it.accepted||it.
regressed.length===0)));return wrong?`\`passed\` is at odds with the rest of the benchmark "${clip(wrong.name,200)}"`:status==="error"||status==="failed"==(statusOf(result)==="failed")?void 0:`its sta\
tus, ${status}, is at odds with its benchmarks`}function refusal(file,reason){return new CannotCompare(oneLine(`${file} ${reason}`))}import{posix}from"node:path";function mergeResults(results){let[only,another]=results;if(only&&!another&&!only.shard)return only;let ordered=results.toSorted((one,other)=>(one.shard?.index??0)-(other.shard?.index??0)),whole=combine(
ordered),failed=ordered.filter(({status:status2})=>status2==="error"),mistake=mixedCommits(ordered)??(failed.every(({shard})=>shard)?brokenShards(ordered):void 0);if(mistake){let message2=[mistake,failureOf(
failed).message].join(`

`).trim();return{...whole,status:"error",message:message2,benchmarks:[],trials:[]}}if(failed.length>0)return{...whole,status:"error",...failureOf(failed)};let across2=ordered.some(({shard})=>shard)?mergeAcross(
ordered):worstAcross(ordered),status=statusOf({benchmarks:whole.benchmarks,across:across2}),waived=ordered.find(({unprepared:unprepared2})=>unprepared2),idle=status==="nothing_to_compare",{message=null,
unprepared=null}=waived??(idle?representative(ordered):{}),warned=ordered.filter(result=>idle||!result.shard||result.status!=="nothing_to_compare");return{...whole,status,message,unprepared,across:across2,
warnings:distinct(warned.flatMap(it=>it.warnings))}}function representative(results){let result=results.find(({benchmarks})=>benchmarks.length>0)??results[0];if(!result)throw new CannotCompare("There \
are no result files to report.");return result}function distinct(values){return[...new Map(values.map(value=>[JSON.stringify(value),value])).values()]}function combine(results){let base=representative(
results),known=read=>distinct(results.flatMap(it=>read(it)??[])),version2=side=>({commit:known(result=>result[side].commit)[0]??null,ruby:known(result=>result[side].ruby).join(", ")||null}),apart={directory:known(
({settings})=>settings.directory??null).length>1,ruby:known(({candidate})=>candidate.ruby).length>1};return{...base,unprepared:null,seconds:results.reduce((longest,{seconds})=>Math.max(longest,seconds),
0),settings:apart.directory?{...base.settings,directory:""}:base.settings,plugins:distinct(results.flatMap(({plugins})=>plugins)),baseline:version2("baseline"),candidate:version2("candidate"),dependencies:distinct(
results.flatMap(({dependencies})=>dependencies)),warnings:distinct(results.flatMap(({warnings})=>warnings)),shard:null,across:{},trials:results.flatMap(({trials})=>trials),benchmarks:results.flatMap(result=>result.
benchmarks.map(benchmark2=>placed(benchmark2,result,apart)))}}function placed(benchmark2,from,apart){let directory=apart.directory?from.settings.directory??"":"",ruby=apart.ruby?from.candidate.ruby:null;
return!directory&&!ruby?benchmark2:{...benchmark2,file:benchmark2.file&&posix.join(directory,benchmark2.file),causes:benchmark2.causes.map(cause2=>({...cause2,file:posix.join(directory,cause2.file)})),
notes:[`Measured${directory&&` in \`${directory}\``}${ruby?` on \`${ruby}\``:""}.`,...benchmark2.notes]}}function mixedCommits(results){for(let side of SIDES){let commits=distinct(results.flatMap(result=>result[side].
commit??[]));if(commits.length<2)continue;let list=commits.map(commit=>commit.slice(0,12)).join(", ");return`The results are of different ${side} commits (${list}). Merge only the files of one run.`}}
function brokenShards(results){let shards=results.flatMap(({shard})=>shard??[]),[count,otherCount]=distinct(shards.map(shard=>shard.count));if(count===void 0)return;if(shards.length<results.length)return"\
Some results are shards and some are whole runs. Merge only one kind.";if(otherCount)return`Some shards are of ${count} parts and some of ${otherCount}. Give every leg the same N.`;let stray=shards.find(
({index},place)=>index>count||index===shards[place-1]?.index);if(stray&&stray.index>count)return`There can be no shard ${stray.index}/${count}.`;if(stray)return`Shard ${stray.index}/${count} is there \
more than once. Give each leg its own K.`;if(shards.length===count)return;let gap=shards.findIndex(({index},place)=>index!==place+1),first=`${(gap<0?shards.length:gap)+1}/${count}`,others=count-shards.
length-1;return`${others>0?`Shard ${first} and ${others} more are missing`:`Shard ${first} is missing`}, so there is no verdict. Check that every leg ran, and uploads its result file even when it fail\
s.`}function failureOf(failed){let messages=[...new Map(failed.toReversed().map(({message,shard})=>[message??"No cause was given.",shard]))].map(([cause2,shard])=>shard?`Shard ${shard.index}/${shard.count}\
: ${cause2}`:cause2),[side=null,otherSide]=distinct(failed.map(({unprepared})=>unprepared));return{message:messages.toReversed().join(`

`),unprepared:otherSide===void 0?side:null}}function worstAcross(results){let gravity=({verdict:verdict2,accepted})=>verdict2==="slower"?2-Number(accepted):0,found=results.flatMap(({across:across2})=>Object.
entries(across2));return Object.fromEntries(found.sort(([,a],[,b])=>gravity(a)-gravity(b)||a.median-b.median))}export{readResults,mergeResults};
