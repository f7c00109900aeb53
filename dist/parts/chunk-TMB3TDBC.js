import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{block,code,paragraphs,prose}from"./chunk-IIPW3SKV.js";import{allOf,anythingGrew,grew,intervalText,limitText,literally,noticedAcross,slowerAcross,valuesText}from"./chunk-IGCV4VYA.js";
import{measuresNeedingLines}from"./chunk-7UZNQFUF.js";import{TIMES,markOf,methodsAt,statementsOf}from"./chunk-PQ3CSMYE.js";import{amount,change,counting,fixed,percent}from"./chunk-DULPBXGI.js";
import{shellWord}from"./chunk-BWTFXVZD.js";import{LANGUAGES,isLanguage}from"./chunk-5TFA2X4C.js";import{SIDES}from"./chunk-MHZVWKEK.js";import{clip,linesOf,oneLine}from"./chunk-HQ6PUYLS.js";import{posix}from"node:path";var COMMIT=/^[\da-f]{7,64}$/,LONGEST_PATH=1e3;function repositoryPath({settings},file){if(file===null)return;let path=posix.join(settings.directory??"",file);return posix.isAbsolute(file)||posix.isAbsolute(
path)||path.split("/")[0]===".."||path.length>LONGEST_PATH||oneLine(path)!==path?void 0:path}function baseOf({baseline,settings:{base}}){return baseline.commit??(typeof base=="string"?base:null)}function shortCommit(commit,digits=7){
return COMMIT.test(commit)?commit.slice(0,digits):commit}function commitLink(commit,{repository}){let label=code(shortCommit(commit));return repository&&COMMIT.test(commit)?`[${label}](${repository}/c\
ommit/${commit})`:label}function endsOf({line,lastLine}){return line===null?[]:[...new Set([line,lastLine??line])]}function placeText(place){return place.line===null?place.file??"":`${place.file}:${endsOf(
place).join("-")}`}function placeLink(label,place,result,{repository}){let path=repositoryPath(result,place.file),commit=result.candidate.commit??"";if(!repository||!path||!COMMIT.test(commit))return code(
label);let encoded=path.split("/").map(encodeURIComponent).join("/").replaceAll("(","%28").replaceAll(")","%29"),anchor=place.line===null?"":`#L${endsOf(place).join("-L")}`;return`[${code(label)}](${repository}\
/blob/${commit}/${encoded}${anchor})`}var FRAME=/^\s+\S+:\d+(:in .*)?$/;function groupsOf(findings,outcome){return groupBy(allOf(findings,outcome==="regressed"||outcome==="noticed"?["regressed","noticed"]:[outcome]),causeOf).filter(([first])=>first.
outcome===outcome)}function groupBy(items,keyOf){let groups=new Map;for(let item of items){let key=keyOf(item)??item,group=groups.get(key);group?group.push(item):groups.set(key,[item])}return[...groups.
values()]}function namesOf(findings){return[...new Set(findings.map(({benchmark})=>benchmark.name))]}function failureOf({error,broken,skipped}){return error??broken??skipped}function gistOf(benchmark){
return firstLineOf(failureOf(benchmark)??"")}function firstLineOf(reason){return linesOf(reason).find(line=>line.trim())??"No cause was given."}function causeOf({benchmark}){let failure=failureOf(benchmark);
if(failure===null)return benchmark.causes[0]&&placeText(benchmark.causes[0]);let lines=linesOf(failure),raiser=lines.find(line=>FRAME.test(line)),isOwn=raiser?.includes(`${benchmark.file}:`);return lines.
filter(line=>!FRAME.test(line)||line===raiser&&!isOwn).join(`
`)}var LONGEST_LIST=1e3;function firstNames(names){let room=LONGEST_LIST;return names.filter(({length},index)=>(room-=length+2,index===0||room>=0))}function nameList(names,show){let first=firstNames(names).
map(name=>show(name));return listed(first.length<names.length?[...first,`${amount(names.length-first.length)} more`]:first)}function listed(phrases){return phrases.length>1?`${phrases.slice(0,-1).join(
", ")} and ${phrases.at(-1)}`:phrases.join("")}var MOST_NAMED=5;function unknownsOf({status,benchmarks,reach,changed_files}){let measured=benchmarks.filter(benchmark=>failureOf(benchmark)===null);if(status==="error"||measured.length===0||changed_files===
void 0&&!reach)return;let isAllRun=reach?.missed.length===0&&measured.some(({reached})=>reached);return{files:(changed_files??[]).flatMap(({file,traced})=>traced?[]:file),benchmarks:isAllRun?[]:measured.
filter(({reached})=>reached===null)}}function uncomparedIn({benchmarks}){return[...new Set(benchmarks.flatMap(it=>failureOf(it)!==null&&it.reached?it.name:[]))]}function wasReached(result){let unknowns=unknownsOf(
result);return!unknowns||!result.reach?.changed?null:result.benchmarks.some(it=>failureOf(it)===null&&it.reached)?!0:unknowns.files.length+unknowns.benchmarks.length>0?null:!1}function unreachedClause(result){
return result.status==="failed"||wasReached(result)!==!1?void 0:`${result.reach?.ran?"those compared":result.benchmarks.length>1?"they":"it"} ran no changed line`}function reachSentences(result,show,showBenchmark=show){
let unknowns=unknownsOf(result);return unknowns?[...knownSentences(result,unknowns,show,showBenchmark),...unknownSentences(unknowns,show,showBenchmark)]:[]}function plainReachSentences(result){return reachSentences(
result,oneLine,name=>`"${oneLine(name)}"`)}var FROM_A_DISTANCE="The change acts from a distance, as a constant, a data file or a gem does: no compared benchmark ran a changed line.";function knownSentences(result,{
files,benchmarks},show,showBenchmark){let{reach,shard}=result;if(!reach)return[];let isExact=benchmarks.length===0;if(reach.changed===0)return isExact?files.length===0&&anythingGrew(result)?[FROM_A_DISTANCE]:
["The change has no line for a benchmark to run.","Comments, dependencies, constants and other code that runs only while loading do not count."]:[];let subject=shard?"This shard's benchmarks":"The ben\
chmarks",lines=`${counting(reach.changed,"changed line")}${files.length>0?" that Duel can trace":""}`,count=`${subject} ${isExact?"ran":"were seen to run"} ${amount(reach.ran)} of ${lines}.`,uncompared=someOf(
uncomparedIn(result),showBenchmark),were=uncompared.length>1?"were":"was";return[wasReached(result)===!1&&anythingGrew(result)&&FROM_A_DISTANCE,count,uncompared.length>0&&`That includes the lines run \
by ${listed(uncompared)}, which ${were} not compared.`,reach.missed.length>0&&`${isExact?"Not run":"Not seen to run"}: ${longestOf(reach,result,show)}.`].filter(sentence=>sentence!==!1)}function longestOf(reach,result,show){
let longest=new Set(reach.missed.toSorted((one,other)=>other.to-other.from-(one.to-one.from)).slice(0,MOST_NAMED)),named=rangeTexts(result,reach.missed.filter(range=>longest.has(range)),show),left=reach.
missed.length-named.length;return listed(left>0?[...named,counting(left,"more place")]:named)}function unknownSentences({files,benchmarks},show,showBenchmark){let ofKind=wanted=>benchmarks.flatMap(({kind,
name})=>kind===wanted?name:[]),runners=[...ofKind("process").length>0?["a command"]:[],...ofKind("load").length>0?["a server"]:[],...files.length>0?[]:someOf([...new Set(LANGUAGES.flatMap(ofKind))],showBenchmark)],
places=someOf(files,file=>show(file,{file,line:null})),clauses=[...places.length>0?[`ran in ${listed(places)}`]:[],...runners.length>0?[`were run by ${listed(runners)}`]:[]];return clauses.length>0?[`\
Duel cannot tell which changed lines ${clauses.join(", or which ")}.`]:[]}function someOf(names,show){let left=names.length-MOST_NAMED;return[...names.slice(0,MOST_NAMED).map(name=>show(name)),...left>
0?[`${amount(left)} more`]:[]]}function rangeTexts({changed_files},ranges,show){let holders=new Map((changed_files??[]).map(({file,missed,methods})=>{let lines=missed.toSorted((one,other)=>one-other);
return[file,new Map(methodsAt(lines,methods).map((method,index)=>[lines[index],method]))]}));return ranges.map(({file,from,to})=>{let place={file,line:from,lastLine:to},method=holders.get(file)?.get(from);
return show(placeText(place),place)+(method&&to<=method.to?` (${show(method.name)})`:"")})}var RANK={regressions:0,errors:1,context:2,moreRows:3,accepted:4,lost:5,noticed:6,table:7,explanations:8,rest:9,missed:10};function stack(rank,noun,items){return{rank,noun,items:items.filter(Boolean),
frame:kept=>kept.join(`

`)}}var NOTE_BYTES=140,FIRST_SHARE=1/25;function size(text){return Buffer.byteLength(text)+2}function fit(pieces,limit){let parts=pieces.filter(piece=>typeof piece!="string").filter(({items})=>items.length>
0),fixed2=[...pieces.filter(piece=>typeof piece=="string"),...parts.map(({frame})=>frame([]))],room=limit-fixed2.reduce((total,text)=>total+size(text),parts.length*NOTE_BYTES),kept=new Map(parts.toSorted(
(one,other)=>one.rank-other.rank).map(part=>[part,new Set]));for(let share of[limit*FIRST_SHARE,limit])for(let[{items},indexes]of kept){let floor=Math.max(0,room-share);for(let[index,item]of items.entries())
if(!(indexes.has(index)||size(item)>limit/2)){if(room-size(item)<floor)break;room-=size(item),indexes.add(index)}}let shown=pieces.map(piece=>typeof piece=="string"?piece:render(piece,kept.get(piece)));
return`${paragraphs(...shown)}
`}function render({items,frame,noun},kept){if(!kept)return"";let left=items.length-kept.size;return paragraphs(kept.size>0&&frame(items.filter((_,index)=>kept.has(index))),left>0&&`_Left out to fit Gi\
tHub's size limit: ${counting(left,noun)}. The result file has everything._`)}function reproduction(result,names){let{settings}=result,base=baseOf(result),command=["duel",...base?["--base",shortCommit(base,12)]:[],...names?["--filter",filterFor(firstNames(names))]:[],...settings.
arguments??[]].map(shellWord).join(" ");return settings.directory?`cd ${shellWord(settings.directory)} && ${command}`:command}function filterFor(names){let any=names.map(name=>oneLine(literally(name))).
join("|");return names.length>1?`^(${any})$`:`^${any}$`}var BARS="\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588",LEAST_RANGE=1.05,MOST_CHARTS=3,DRIFT_MEANING="No single push was stopped for this, but together they are near the limit or past it. A compar\
ison with the old commit confirmed it. Drift fails nothing, and is reported once.";function bars(ratios){let least=ratios.reduce((one,other)=>Math.min(one,other),Number.POSITIVE_INFINITY),range=ratios.
reduce((most,ratio)=>Math.max(most,ratio/least),LEAST_RANGE);return ratios.map(ratio=>BARS[Math.round(Math.log(ratio/least)/Math.log(range)*7)]).join("")}function driftedIn({benchmarks}){return benchmarks.
filter(it=>it.drift!==void 0).sort((a,b)=>b.drift.ratio-a.drift.ratio)}function pastCharts(benchmarks){let charts=benchmarks.flatMap(({name,past})=>{if(!past)return[];let{measure,ratios}=past,subject=code(
measure)+(benchmarks.length>1?` in ${code(name)}`:""),span=counting(ratios.length-1,"push","pushes");return`**History** of ${subject}: ${code(bars(ratios))} about ${change(ratios.at(-1)??1)} over ${span}`});
return paragraphs(...charts.slice(0,MOST_CHARTS))}function driftSentence(drift,show,link){let{measure,ratio,since,pushes}=drift;return`${show(measure)} ${change(ratio)} in ${counting(pushes,"push","pu\
shes")}, since ${link(since.commit)}`}function driftLines(drift){return[driftSentence(drift,String,shortCommit),...drift.commits.map(({commit,ratio,subject})=>`${change(ratio)} from ${shortCommit(commit)}\
 ${subject}`)].map(oneLine)}function driftSections(result,links){let link=commit=>commitLink(commit,links),items=driftedIn(result).map(benchmark=>{let{name,drift}=benchmark,commits=drift.commits.map(it=>`\
- ${change(it.ratio)} from ${link(it.commit)} ${prose(it.subject)}`),command=reproduction({...result,baseline:{...result.baseline,commit:drift.since.commit}},[name]);return paragraphs(`### \u{1F7E0} Drift: ${placeLink(
name,benchmark,result,links)}`,`${driftSentence(drift,code,link)}. These gave the most:`,commits.join(`
`),pastCharts([benchmark]),`To reproduce it:

${block(command,"sh",Number.POSITIVE_INFINITY)}`)});return{rank:RANK.accepted,noun:"drift",items,frame:kept=>paragraphs(...kept,DRIFT_MEANING)}}var MEANINGS={broken:"This raised on both sides, and did so before the change.",dropped:"This is not new, but could not run on both sides, so it was not compared."};function settingsEdit({edited_settings:files},show){
return files.length>0?`This change edits Duel's own settings, in ${nameList(files,show)}.`:""}function groupTitle(group){let shared=failureOf(group[0].benchmark)===null?"one cause":"the same message";
return`${counting(group.length,"benchmark")} with ${shared}`}function unsettledAdvice(unsettled){let noisy=unsettled.filter(({benchmark})=>benchmark.kind!=="load");if(noisy.length===0)return"An unsett\
led benchmark passes.";let ruby=noisy.some(({benchmark})=>benchmark.kind==="ruby");return`An unsettled benchmark passes. To settle it, run it on a machine that is less busy${ruby?",":" or"} make its i\
terations alike${ruby?", or judge it on counts with `only: :count`":""}.`}function verdictOf(result,findings){if(result.status==="error")return"could not compare";if(result.status==="nothing_to_compar\
e")return result.unprepared?"accepted without a baseline to compare with":"nothing to compare";let{regressed,error,accepted,noticed,broken,dropped,improved,unsettled,skipped}=findings,across=slowerAcross(
result).map(([,found])=>found.accepted),failures=[regressed.length>0&&counting(regressed.length,"regression"),across.includes(!1)&&"a slowdown across the board",error.length>0&&counting(error.length,"\
error"),accepted.length>0&&counting(accepted.length,"accepted regression"),across.length>0&&!across.includes(!1)&&"an accepted slowdown across the board"].filter(phrase=>phrase!==!1),total=counting(result.
benchmarks.length,"benchmark"),[drifted,{removed}]=[driftedIn(result),result],rest=Object.entries({drifted,noticed,broken,dropped,improved,unsettled,skipped,removed}),aside=[...noticedAcross(result).length>
0?["a slowdown noticed across the board"]:[],...rest.flatMap(([outcome,{length}])=>length>0?`${amount(length)} ${outcome}`:[])].join(", "),verdict=`${listed(failures)||"no regressions"} in ${total}${aside&&
` (${aside})`}`,unreached=unreachedClause(result);return unreached?`${verdict}, but ${unreached}`:verdict}function readingSentence(reading){let{measure,change:change2,ratio,limit,state,timed}=reading,
interval=timed?.interval?` (${intervalText(timed)})`:"",size2=timed?`${fixed(ratio,3)}\xD7 or ${change2}${interval}`:change2,against=limit&&state!=="improved"?`, limit ${limit}`:"";return`${measure}: ${valuesText(
reading)}, ${size2}${against}${state==="noticed"?", only noticed":""}`}function causeSentence(cause){return`${placeText(cause)}: ${cause.text}`}function acrossSentence(measure,across){let interval=across.
interval?` (${intervalText(across)})`:"",typical=`the median change in \`${measure}\` is ${change(across.median)}${interval}`;return`Across ${counting(across.benchmarks,"benchmark")}, ${typical}, agai\
nst a limit of ${limitText(across)}.`}function remarksOn({benchmark,readings,notes}){return[...readings.flatMap(reading=>[...rareRemark(reading),...doubtAbout(reading,benchmark)]),...notes]}function rareRemark({
measure,state,timed}){return!timed?.rare||state!=="regressed"&&state!=="noticed"?[]:[`A few calls are far slower than the rest, so \`${measure}\` is the average of many calls, slow ones included.`]}function doubtAbout({
measure,state,timed},benchmark){let[failed]=benchmark.regressed;if(failed&&state!=="regressed"&&measuresNeedingLines(benchmark).includes(measure)){let reason=`the benchmark had already failed on \`${failed}\
\``;return[`\`${measure}\` looks to be above its limit too. That was not confirmed, because ${reason}.`]}if(state==="noticed"&&timed?.interval&&timed.interval[1]>timed.limit)return[`\`${measure}\` pass\
es, as it could not be confirmed to be above its limit.`];if(!timed||state!=="unsettled")return[];let rounds=counting(timed.pairs,"round");if(!timed.interval)return[`\`${measure}\` had ${rounds}, too \
few to rule out a slowdown of any size.`];if(timed.interval[1]<timed.limit)return[];let size2=change(timed.interval[1]);return[`In ${rounds}, a change in \`${measure}\` beyond ${size2} would have been\
 seen; a smaller one may be there.`]}function differencesOf({baseline,candidate,dependencies}){let libraries=dependencies.map(({name,baseline:baseline2,candidate:candidate2})=>baseline2===null?`\`${name}\
\` ${candidate2} added`:candidate2===null?`\`${name}\` ${baseline2} removed`:`\`${name}\` ${baseline2} \u2192 ${candidate2}`),toolchains=LANGUAGES.flatMap(language=>{let[before,after]=[baseline[language],
candidate[language]];return before&&after&&before!==after?`The ${language==="ruby"?"Rubies":"toolchains"} differ: \`${before}\` \u2192 \`${after}\`.`:[]}),perLine=12;return[...toolchains,...Array.from(
{length:Math.ceil(libraries.length/perLine)},(_,line)=>{let some=libraries.slice(line*perLine,(line+1)*perLine).join(", ");return`${line===0?"Dependencies differ":"And"}: ${some}.`})]}var MEASURED=["r\
egressed","accepted","noticed","improved","unsettled","same"];function caveatsOf({settings},findings){let benchmarks=allOf(findings,MEASURED).map(({benchmark})=>benchmark);if(benchmarks.length===0)return[];
let timed=benchmarks.filter(benchmark=>benchmark.timed.cpu),held=timed.filter(({kind,collector_held})=>isLanguage(kind)&&collector_held).length,main=benchmarks.flatMap(({timed:timed2})=>timed2.cpu??timed2.
request_time??[]),limits=main.map(({limit:limit2})=>limit2),notices=main.map(({notice:notice2,limit:limit2})=>Math.min(notice2??limit2,limit2)),[limit,notice]=[limits,notices].map(([first,...rest])=>first&&
rest.every(it=>it===first)&&limitText({limit:first})),interval=settings.confidence?`${percent(settings.confidence)} confidence interval`:"interval",collector=held===timed.length?"":` in ${amount(held)}\
 of ${counting(timed.length,"benchmark")}`;return["Both versions took turns on one shared host: trust the changes more than the absolute figures.",timed.length>0&&`Times are CPU time per iteration unl\
ess named otherwise${held>0?`, with the garbage collector held${collector}`:""}.`,limits.length>0&&`A timing fails when its whole ${interval} is above ${limit?`the limit (${limit})`:"its limit"} and f\
resh rounds confirm it.`,notices.some((it,index)=>it!==limits[index])&&`A smaller slowdown${notice?`, from ${notice},`:""} is noticed, and passes.`].filter(sentence=>sentence!==!1)}var LONGEST_DETAILS=2e3,MOST_STATEMENTS=8;function detailsOf(benchmark,wanted){let measuresBySaying=new Map,named=new Set;for(let measure of Object.keys({...benchmark.details,...benchmark.statements}).
filter(wanted)){let statements=grew(benchmark,measure)?statementsOf(benchmark,measure):[],mark=markOf(benchmark,measure),key=it=>mark===TIMES?countKey(it):it.text;if(statements.length>0&&statements.every(
it=>named.has(key(it))))continue;for(let it of statements)named.add(it.text).add(key(it));let saying=statements.length>0?differing(statements,mark):bothSides(benchmark.details[measure]);saying&&measuresBySaying.
set(saying,[...measuresBySaying.get(saying)??[],measure])}return[...measuresBySaying].map(([saying,measures])=>`${oneLine(measures.join(", "))}
${saying}`)}function countKey({baseline,candidate,sender,text}){return`${baseline} ${candidate} ${sender?placeText(sender):text}`}function differing(statements,mark){let largest=statements.toSorted((a,b)=>Math.
abs(b.candidate-b.baseline)-Math.abs(a.candidate-a.baseline)),shown=statements.filter(it=>largest.indexOf(it)<MOST_STATEMENTS),figures=({baseline,candidate})=>`${amount(baseline)} \u2192 ${amount(candidate)}${mark}\
 `,width=Math.max(...shown.map(it=>figures(it).length)),lines=shown.flatMap(it=>[figures(it).padStart(width)+oneLine(clip(it.text,LONGEST_DETAILS/MOST_STATEMENTS)),...it.sender?[`${" ".repeat(width)}f\
rom ${oneLine(placeText(it.sender))}${it.sender.changed?" (changed)":""}`]:[]]),rest=statements.length-shown.length;return[...lines,...rest>0?[`and ${amount(rest)} more`]:[]].join(`
`)}function bothSides(said){if(!said?.baseline&&!said?.candidate)return"";let isAlike=said.baseline===said.candidate,indent=" ".repeat((isAlike?"both: ":"candidate: ").length),lines=side=>linesOf(clip(
said[side]||"(nothing)",LONGEST_DETAILS)).join(`
${indent}`);return isAlike?`both: ${lines("candidate")}`:SIDES.map(side=>`${side}:`.padEnd(indent.length)+lines(side)).join(`
`)}var GAUGE_KEY="`\u25CF` is the change, `\u2501` its interval, `0` no change and `\u2502` the limit.";function distanceOf(ratio,limit){let limits=Math.log(ratio)/Math.log(Math.max(limit,1.001)),far=Math.
abs(limits),cells=far<=1?far*3.5:3.5+Math.log2(far)*1.5;return Math.sign(limits)*cells}function cellOf(ratio,limit){let cells=distanceOf(ratio,limit);return Math.sign(cells)*Math.round(Math.abs(cells))}
function shareOfGauge(ratio,limit){return(Math.min(10,Math.max(-6,distanceOf(ratio,limit)))- -6+.5)/17}function gauge({median,interval,limit}){let centre=cellOf(median,limit),[low=centre,high=centre]=interval?.
map(end=>cellOf(end,limit))??[],draw=cell=>cell===centre?"\u25CF":cell===10&&centre>10?"\u25BA":cell===-6&&centre<-6?"\u25C4":cell>=low&&cell<=high?"\u2501":cell===0?"0":"\xB7",cells=Array.from({length:17},
(_,index)=>draw(-6+index)),bar=low<3.5&&high>3.5?"\u253F":"\u2502";return cells.toSpliced(Math.ceil(3.5)- -6,0,bar).join("")}export{RANK,stack,fit,repositoryPath,baseOf,shortCommit,commitLink,placeText,placeLink,groupsOf,groupBy,namesOf,failureOf,gistOf,firstLineOf,detailsOf,nameList,listed,reproduction,DRIFT_MEANING,driftedIn,
pastCharts,driftLines,driftSections,MOST_NAMED,wasReached,reachSentences,plainReachSentences,rangeTexts,MEANINGS,settingsEdit,groupTitle,unsettledAdvice,verdictOf,readingSentence,causeSentence,acrossSentence,
remarksOn,differencesOf,caveatsOf,GAUGE_KEY,shareOfGauge,gauge};
