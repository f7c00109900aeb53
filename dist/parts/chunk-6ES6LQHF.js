import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{block,code,paragraphs,prose,summarize,table,trialTables}from"./chunk-YT6TMNDO.js";import{literally,shellWord,standingOf}from"./chunk-7EG5W6BO.js";import{methodsAt}from"./chunk-QTZ5V2DJ.js";
import{FOLLOW_CPU,allowedGrowth,countGrowth,exactGrowth,growthsOf,independentRegressions,measuresNeedingLines,timingGrowth,toleratedGrowth}from"./chunk-7UZNQFUF.js";import{TIMES,markOf,statementsOf}from"./chunk-J42UIIYY.js";
import{amount,bytes,change,counting,duration,figure,fixed,percent,rounded,withoutDrift}from"./chunk-DULPBXGI.js";import{SIDES,bySide,clip,linesOf,oneLine}from"./chunk-2LSCV7JC.js";function sharedNotes(benchmarks){let namesakes=new Map,carriers=new Map;for(let{name,notes}of benchmarks){tally(namesakes,name);for(let note of new Set(notes))carriers.set(note,tally(carriers.get(note)??
new Map,name))}let shared=[...carriers].filter(([,counts])=>counts.size>1&&[...counts].every(([name,count])=>count===namesakes.get(name)));return new Map(shared.map(([note,counts])=>[note,[...counts.keys()]]))}
function tally(counts,name){return counts.set(name,(counts.get(name)??0)+1)}var HIGH_VARIANCE=.05,CLEAR_FALL={count:.98,memory:.9,memoryBytes:2**20},RARE=.1;function readingsOf({timed,counted,memory,first_call,regressed,noticed:noticed2}){let states=new Map([...noticed2.map(measure=>[
measure,"noticed"]),...regressed.map(measure=>[measure,"regressed"])]);return[...Object.entries(timed).map(([measure,timing])=>timedReading(measure,timing)),...Object.entries(counted).map(([measure,count])=>countedReading(
measure,count,states.has(measure))),...memory?[memoryReading(memory)]:[],...first_call?[firstCallReading(first_call)]:[]].map(reading=>({...reading,state:states.get(reading.measure)??reading.state}))}
function intervalText({interval}){return interval?`${change(interval[0])} to ${change(interval[1])}`:""}function limitText({limit}){return`+${percent(limit-1)}`}var STATES={slower:"unsettled",unsettled:"\
unsettled",faster:"improved",same:"same"};function timedReading(measure,timed){let{unit,statistics}=timed;return{measure,state:STATES[timed.verdict],values:bySide(side=>unit==="ns"?duration(timed[side]):
withUnit(figure(timed[side]),unit)),change:change(timed.median),ratio:timed.median,limit:limitText(timed),timed,noisy:SIDES.some(side=>(statistics?.[side].cov??0)>HIGH_VARIANCE)}}function countedReading(measure,count,grew2){
let{ratio}=countGrowth(count),improved=count.baseline-count.candidate>toleratedGrowth(count)&&ratio<=CLEAR_FALL.count,exact=bySide(side=>withoutDrift(count[side]/count.n)),keepsFraction=grew2&&Math.abs(
exact.candidate-exact.baseline)<1,shown=bySide(side=>keepsFraction&&exact[side]>=1?exact[side]:rounded(exact[side])),value2=each=>withUnit(amount(each),each===1?count.unit:count.plural??count.unit),growth=exact.
candidate-exact.baseline;return{measure,state:improved?"improved":"same",values:bySide(side=>value2(shown[side])),change:countChange(Math.abs(growth)<RARE?growth:shown.candidate-shown.baseline),ratio,
limit:countLimit(count),timed:null,noisy:!1}}function countChange(growth){if(growth===0)return"0";let size2=Math.abs(growth);return(growth<0?"\u2212":"+")+(size2<RARE?`1 in ${amount(Math.round(1/size2))}\
 calls`:amount(size2))}function countLimit(count){if(!count.fails)return"";let allowed=allowedGrowth(count),extra=`+${amount(rounded(allowed/count.n))}`;return count.limit!==null&&allowed>toleratedGrowth(
count)?`${limitText({limit:count.limit})} (${extra})`:extra}function memoryReading(memory){let reading=totalReading("peak_memory",memory,bytes);return reading.ratio<CLEAR_FALL.memory&&memory.baseline-
memory.candidate>CLEAR_FALL.memoryBytes?{...reading,state:"improved"}:reading}function firstCallReading(nanoseconds){return{...totalReading("first call",nanoseconds,duration),state:"noticed"}}function totalReading(measure,totals,show){
let{ratio}=exactGrowth(totals.baseline,totals.candidate);return{measure,state:"same",values:bySide(side=>show(totals[side])),change:Number.isFinite(ratio)?change(ratio):`+${show(totals.candidate-totals.
baseline)}`,ratio,limit:"",timed:null,noisy:!1}}function valuesText({values:{baseline,candidate}}){if(baseline===candidate)return candidate;let unit=candidate.replace(/^\S+/,"");return`${unit&&baseline.
endsWith(unit)?baseline.slice(0,-unit.length):baseline} \u2192 ${candidate}`}function withUnit(value2,unit){return unit?`${value2} ${unit}`:value2}var OUTCOMES=["regressed","error","accepted","noticed","broken","dropped","improved","unsettled","skipped","same"];function findingsOf({benchmarks}){let found={regressed:[],error:[],accepted:[],noticed:[],
broken:[],dropped:[],improved:[],unsettled:[],skipped:[],same:[]},shared=sharedNotes(benchmarks);for(let benchmark of benchmarks){let readings=readingsOf(benchmark),outcome=outcomeOf(benchmark,readings);
found[outcome].push({benchmark,outcome,readings,notes:benchmark.notes.filter(note=>!shared.has(note))})}for(let changed of[found.regressed,found.accepted,found.noticed,found.improved])changed.sort((one,other)=>magnitude(
other)-magnitude(one)||0);return found}function allOf(findings,outcomes=OUTCOMES){return outcomes.flatMap(outcome=>findings[outcome])}function decisive({outcome,readings}){return readings.filter(({state})=>state===
(outcome==="accepted"?"regressed":outcome))}function changedReadings(finding){let{outcome,readings}=finding;if(outcome==="same")return[];let also=outcome==="noticed"?"improved":"noticed";return[...decisive(
finding),...readings.filter(({state})=>state===also)]}function grew({regressed,noticed:noticed2},measure){return regressed.includes(measure)||noticed2.includes(measure)}function listedTimings({readings}){
let timings=readings.filter(({timed})=>timed),main=timings.find(({measure})=>measure==="cpu")??timings[0],adds=it=>it!==main&&(it.state!=="same"||!FOLLOW_CPU.includes(it.measure));return main?[main,...timings.
filter(adds)]:[]}function listedCounts({readings,benchmark}){return readings.filter(({measure,timed})=>{let count=benchmark.counted[measure];return!timed&&(measure==="allocations"||count?.baseline!==0||
count.candidate!==0)})}var ALWAYS_LISTED=2;function briefCounts(finding){let all=listedCounts(finding),brief=all.filter(({state,values},index)=>index<ALWAYS_LISTED||state!=="same"||values.baseline!==values.
candidate);return all.length-brief.length>1?brief:all}function countsLeftOut(finding,shown){let{length}=listedCounts(finding);return length>shown.length?[`${length-shown.length} other counts unchanged`]:
[]}function slowerAcross({across}){return Object.entries(across).filter(([,{verdict}])=>verdict==="slower")}function noticedAcross({across}){return Object.entries(across).filter(([,{verdict,noticed:noticed2}])=>noticed2&&
verdict!=="slower")}function countsOf(result){let{regressed,accepted:accepted2,noticed:noticed2,error,improved}=findingsOf(result),across=slowerAcross(result).map(([,found])=>found.accepted);return{regressions:regressed.
length+Number(across.includes(!1)),accepted:accepted2.length+ +(across.length>0&&!across.includes(!1)),noticed:noticed2.length+ +(noticedAcross(result).length>0),errors:error.length,improvements:improved.
length}}function outcomeOf(benchmark,readings){if(benchmark.error!==null)return"error";if(benchmark.regressed.length>0)return benchmark.passed?"accepted":"regressed";if(!benchmark.passed)return"error";
if(benchmark.broken!==null)return"broken";if(benchmark.skipped!==null)return benchmark.dropped?"dropped":"skipped";if(standingOf(benchmark)==="unsettled")return"unsettled";let states=readings.map(({state})=>state);
return["noticed","improved"].find(state=>states.includes(state))??"same"}function magnitude(finding){return decisive(finding).reduce((most,{ratio})=>Math.max(most,Math.abs(Math.log(ratio))),0)}var TOKEN=/\\u[\da-f]{4}|\\.|./gsu,NAMED={n:`
`,r:"\r",t:"	"};function tokenSource(token){if(token==="*")return"*";if(token==="?")return".";if(/^\\u./.test(token))return`\\u{${token.slice(2)}}`;let escaped=token.replace(/^\\(?=.)/s,"");return`\\u{${(escaped===
token?token:NAMED[escaped]??escaped).codePointAt(0)?.toString(16)}}`}function compileGlob(glob){let[first,...rest]=(glob.match(TOKEN)??[]).map(tokenSource).join("").split("*"),last=rest.length>0?`.*${rest.
pop()}`:"",middle=rest.map((piece,index)=>`(?=(.*?${piece}))\\${index+1}`);return new RegExp(`^${first}${middle.join("")}${last}$`,"su")}function globFor(name){return oneLine(name.replace(/[\\*?"`]|(?<=<)!/g,
"\\$&"))}var LONGEST_LINE=4e3,KEY=/^(?<quote>>[>\s]*)?(?:[-*+]\s+)?(?<tick>`?)duel[-_ ]accept\s*:(?<rest>.*)$/is,FENCE=/^(?:`{3,}(?=[^`]*$)|~{3,})/,HTML_COMMENT=/(?<!`)<!--.*?(?:-->|$)/gs,QUOTED_NAME=/^(?:"((?:\\.|[^\\"])*)"|“([^”]*)”|'([^']*)'|`([^`]*)`)(?=$|[\s<≤])/s,
CAP=/^(?:\+?(?<percent>\d+(?:\.\d+)?)\s*%|\+(?<extra>\d+(?:\.\d+)?))$/,PLAIN_NAME=/^[\p{L}\p{N}_][\p{L}\p{N}_.,:#/()=+-]*(?: [\p{L}\p{N}_.,:#/()=+-]+)*$/u;function parseAcceptances(text){let acceptances=[],
fence;for(let raw of text.replace(HTML_COMMENT,"").split(/[\r\n]/)){let line=raw.trim();fence===void 0?fence=FENCE.exec(line)?.[0]:line.startsWith(fence)&&/^[`~]+$/.test(line)&&(fence=void 0);let{quote,
tick,rest}=KEY.exec(line)?.groups??{};rest!==void 0&&(quote||fence?acceptances.push({line,mistake:"it is in a quotation or a code block"}):acceptances.push(parseLine(line,(tick?rest.replace(/`$/,""):rest).
trim())))}return acceptances}function parseLine(line,text){if(line.length>LONGEST_LINE)return{line,mistake:`it is longer than ${LONGEST_LINE} characters`};let quoted=QUOTED_NAME.exec(text),[words="",...caps]=text.
slice(quoted?.[0].length).split(/<=|≤/),cap=caps.length>0?parseCap(caps.join("<=").trim()):null;if(cap===void 0)return{line,mistake:"a cap is written `<= 10%`, or `<= +1` for a count"};let readings=quoted?
[{glob:quoted.slice(1).join(""),measure:words.trim()||null}]:read(words.trim());return readings.length>0?{line,readings,cap}:{line,mistake:"it names no benchmark"}}function read(words){if(words==="")return[];
let whole={glob:words,measure:null},start=words.search(/(?<=\s)\S+$/);return start<0?[whole]:[{glob:words.slice(0,start).trim(),measure:words.slice(start)},whole]}function parseCap(text){let{percent:percent2,
extra}=CAP.exec(text)?.groups??{};return percent2?{ratio:1+Number(percent2)/100}:extra?{extra:Number(extra)}:void 0}function linesAccepting(benchmark){let measures=measuresNeedingLines(benchmark),name=PLAIN_NAME.
test(benchmark.name)&&measures.every(measure=>/^\S+$/.test(measure))?benchmark.name:`"${globFor(benchmark.name)}"`,growths=growthsOf(benchmark);return measures.map(measure=>lineAccepting(name,measure,
growths.get(measure)))}function lineAccepting(glob,measure,growth){let subject=`Duel-Accept: ${glob} ${globFor(measure)}`;return growth&&Number.isFinite(growth.extra??growth.ratio)?`${subject} <= ${capFor(
growth)}`:subject}var HEADROOM=1.25;function capFor({ratio,highest,extra}){if(extra!==null){let parts=extra<10?100:1;return`+${Number.isInteger(extra)?extra:Math.ceil(extra*HEADROOM*parts)/parts}`}let likely=Math.
min(Math.max(highest,ratio)-1,(ratio-1)*HEADROOM);return`${Math.ceil(likely*HEADROOM*100)}%`}import{posix}from"node:path";var COMMIT=/^[\da-f]{7,64}$/,LONGEST_PATH=1e3;function repositoryPath({settings},file){if(file===null)return;let path=posix.join(settings.directory??"",file);return posix.isAbsolute(file)||posix.isAbsolute(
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
", ")} and ${phrases.at(-1)}`:phrases.join("")}var MOST_NAMED=5;function unknownsOf({status,benchmarks,reach:reach2,changed_files}){let measured=benchmarks.filter(benchmark=>failureOf(benchmark)===null);if(status==="error"||measured.length===0||changed_files===
void 0&&!reach2)return;let isAllRun=reach2?.missed.length===0&&measured.some(({reached})=>reached);return{files:(changed_files??[]).flatMap(({file,traced})=>traced?[]:file),benchmarks:isAllRun?[]:measured.
filter(({reached})=>reached===null)}}function uncomparedIn({benchmarks}){return[...new Set(benchmarks.flatMap(it=>failureOf(it)!==null&&it.reached?it.name:[]))]}function wasReached(result){let unknowns=unknownsOf(
result);return!unknowns||!result.reach?.changed?null:result.benchmarks.some(it=>failureOf(it)===null&&it.reached)?!0:unknowns.files.length+unknowns.benchmarks.length>0?null:!1}function unreachedClause(result){
return result.status==="failed"||wasReached(result)!==!1?void 0:`${result.reach?.ran?"those compared":result.benchmarks.length>1?"they":"it"} ran no changed line`}function reachSentences(result,show,showBenchmark=show){
let unknowns=unknownsOf(result);return unknowns?[...knownSentences(result,unknowns,show,showBenchmark),...unknownSentences(unknowns,show,showBenchmark)]:[]}function plainReachSentences(result){return reachSentences(
result,oneLine,name=>`"${oneLine(name)}"`)}var FROM_A_DISTANCE="The change acts from a distance, as a constant, a data file or a gem does: no compared benchmark ran a changed line.";function anythingGrew(result){
return[...slowerAcross(result),...noticedAcross(result)].length>0||result.benchmarks.some(({regressed,noticed:noticed2})=>regressed.length+noticed2.length>0)}function knownSentences(result,{files,benchmarks},show,showBenchmark){
let{reach:reach2,shard}=result;if(!reach2)return[];let isExact=benchmarks.length===0;if(reach2.changed===0)return isExact?files.length===0&&anythingGrew(result)?[FROM_A_DISTANCE]:["The change has no l\
ine for a benchmark to run.","Comments, dependencies, constants and other code that runs only while loading do not count."]:[];let subject=shard?"This shard's benchmarks":"The benchmarks",lines=`${counting(
reach2.changed,"changed line")}${files.length>0?" that Duel can trace":""}`,count=`${subject} ${isExact?"ran":"were seen to run"} ${amount(reach2.ran)} of ${lines}.`,uncompared=someOf(uncomparedIn(result),
showBenchmark),were=uncompared.length>1?"were":"was";return[wasReached(result)===!1&&anythingGrew(result)&&FROM_A_DISTANCE,count,uncompared.length>0&&`That includes the lines run by ${listed(uncompared)}\
, which ${were} not compared.`,reach2.missed.length>0&&`${isExact?"Not run":"Not seen to run"}: ${longestOf(reach2,result,show)}.`].filter(sentence=>sentence!==!1)}function longestOf(reach2,result,show){
let longest=new Set(reach2.missed.toSorted((one,other)=>other.to-other.from-(one.to-one.from)).slice(0,MOST_NAMED)),named=rangeTexts(result,reach2.missed.filter(range=>longest.has(range)),show),left=reach2.
missed.length-named.length;return listed(left>0?[...named,counting(left,"more place")]:named)}function unknownSentences({files,benchmarks},show,showBenchmark){let ofKind=wanted=>benchmarks.flatMap(({kind,
name})=>kind===wanted?name:[]),runners=[...ofKind("process").length>0?["a command"]:[],...ofKind("load").length>0?["a server"]:[],...files.length>0?[]:someOf([...new Set(ofKind("ruby"))],showBenchmark)],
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
tHub's size limit: ${counting(left,noun)}. The result file has everything._`)}var LONGEST_DETAILS=2e3,MOST_STATEMENTS=8;function detailsOf(benchmark,wanted){let measuresBySaying=new Map,named=new Set;for(let measure of Object.keys({...benchmark.details,...benchmark.statements}).
filter(wanted)){let statements=grew(benchmark,measure)?statementsOf(benchmark,measure):[],mark=markOf(benchmark,measure),key=it=>mark===TIMES?countKey(it):it.text;if(statements.length>0&&statements.every(
it=>named.has(key(it))))continue;for(let it of statements)named.add(it.text).add(key(it));let saying=statements.length>0?differing(statements,mark):bothSides(benchmark.details[measure]);saying&&measuresBySaying.
set(saying,[...measuresBySaying.get(saying)??[],measure])}return[...measuresBySaying].map(([saying,measures])=>`${oneLine(measures.join(", "))}
${saying}`)}function countKey({baseline,candidate,sender,text}){return`${baseline} ${candidate} ${sender?placeText(sender):text}`}function differing(statements,mark){let largest=statements.toSorted((a,b)=>Math.
abs(b.candidate-b.baseline)-Math.abs(a.candidate-a.baseline)),shown=statements.filter(it=>largest.indexOf(it)<MOST_STATEMENTS),figures2=({baseline,candidate})=>`${amount(baseline)} \u2192 ${amount(candidate)}${mark}\
 `,width=Math.max(...shown.map(it=>figures2(it).length)),lines=shown.flatMap(it=>[figures2(it).padStart(width)+oneLine(clip(it.text,LONGEST_DETAILS/MOST_STATEMENTS)),...it.sender?[`${" ".repeat(width)}\
from ${oneLine(placeText(it.sender))}${it.sender.changed?" (changed)":""}`]:[]]),rest=statements.length-shown.length;return[...lines,...rest>0?[`and ${amount(rest)} more`]:[]].join(`
`)}function bothSides(said){if(!said?.baseline&&!said?.candidate)return"";let isAlike=said.baseline===said.candidate,indent=" ".repeat((isAlike?"both: ":"candidate: ").length),lines=side=>linesOf(clip(
said[side]||"(nothing)",LONGEST_DETAILS)).join(`
${indent}`);return isAlike?`both: ${lines("candidate")}`:SIDES.map(side=>`${side}:`.padEnd(indent.length)+lines(side)).join(`
`)}function reproduction(result,names){let{settings}=result,base=baseOf(result),command=["duel",...base?["--base",shortCommit(base,12)]:[],...names?["--filter",filterFor(firstNames(names))]:[],...settings.
arguments??[]].map(shellWord).join(" ");return settings.directory?`cd ${shellWord(settings.directory)} && ${command}`:command}function filterFor(names){let any=names.map(name=>oneLine(literally(name))).
join("|");return names.length>1?`^(${any})$`:`^${any}$`}var MEANINGS={broken:"This raised on both sides, and did so before the change.",dropped:"This is not new, but could not run on both sides, so it was not compared."};function settingsEdit({edited_settings:files},show){
return files.length>0?`This change edits Duel's own settings, in ${nameList(files,show)}.`:""}function groupTitle(group){let shared=failureOf(group[0].benchmark)===null?"one cause":"the same message";
return`${counting(group.length,"benchmark")} with ${shared}`}function unsettledAdvice(unsettled){let noisy=unsettled.filter(({benchmark})=>benchmark.kind!=="load");if(noisy.length===0)return"An unsett\
led benchmark passes.";let ruby=noisy.some(({benchmark})=>benchmark.kind==="ruby");return`An unsettled benchmark passes. To settle it, run it on a machine that is less busy${ruby?",":" or"} make its i\
terations alike${ruby?", or judge it on counts with `only: :count`":""}.`}function verdictOf(result,findings){if(result.status==="error")return"could not compare";if(result.status==="nothing_to_compar\
e")return result.unprepared?"accepted without a baseline to compare with":"nothing to compare";let{regressed,error,accepted:accepted2,noticed:noticed2,broken,dropped,improved,unsettled,skipped}=findings,
across=slowerAcross(result).map(([,found])=>found.accepted),failures=[regressed.length>0&&counting(regressed.length,"regression"),across.includes(!1)&&"a slowdown across the board",error.length>0&&counting(
error.length,"error"),accepted2.length>0&&counting(accepted2.length,"accepted regression"),across.length>0&&!across.includes(!1)&&"an accepted slowdown across the board"].filter(phrase=>phrase!==!1),total=counting(
result.benchmarks.length,"benchmark"),rest=Object.entries({noticed:noticed2,broken,dropped,improved,unsettled,skipped,removed:result.removed}),aside=[...noticedAcross(result).length>0?["a slowdown not\
iced across the board"]:[],...rest.flatMap(([outcome,{length}])=>length>0?`${amount(length)} ${outcome}`:[])].join(", "),verdict=`${listed(failures)||"no regressions"} in ${total}${aside&&` (${aside})`}`,
unreached=unreachedClause(result);return unreached?`${verdict}, but ${unreached}`:verdict}function readingSentence(reading){let{measure,change:change2,ratio,limit,state,timed}=reading,interval=timed?.
interval?` (${intervalText(timed)})`:"",size2=timed?`${fixed(ratio,3)}\xD7 or ${change2}${interval}`:change2,against=limit&&state!=="improved"?`, limit ${limit}`:"";return`${measure}: ${valuesText(reading)}\
, ${size2}${against}${state==="noticed"?", only noticed":""}`}function causeSentence(cause){return`${placeText(cause)}: ${cause.text}`}function acrossSentence(measure,across){let interval=across.interval?
` (${intervalText(across)})`:"",typical=`the median change in \`${measure}\` is ${change(across.median)}${interval}`;return`Across ${counting(across.benchmarks,"benchmark")}, ${typical}, against a lim\
it of ${limitText(across)}.`}function remarksOn({benchmark,readings,notes}){return[...readings.flatMap(reading=>[...rareRemark(reading),...doubtAbout(reading,benchmark)]),...notes]}function rareRemark({
measure,state,timed}){return!timed?.rare||state!=="regressed"&&state!=="noticed"?[]:[`A few calls are far slower than the rest, so \`${measure}\` is the average of many calls, slow ones included.`]}function doubtAbout({
measure,state,timed},benchmark){let[failed]=benchmark.regressed;if(failed&&state!=="regressed"&&measuresNeedingLines(benchmark).includes(measure)){let reason=`the benchmark had already failed on \`${failed}\
\``;return[`\`${measure}\` looks to be above its limit too. That was not confirmed, because ${reason}.`]}if(state==="noticed"&&timed?.interval&&timed.interval[1]>timed.limit)return[`\`${measure}\` pass\
es, as it could not be confirmed to be above its limit.`];if(!timed||state!=="unsettled")return[];let rounds=counting(timed.pairs,"round");if(!timed.interval)return[`\`${measure}\` had ${rounds}, too \
few to rule out a slowdown of any size.`];if(timed.interval[1]<timed.limit)return[];let size2=change(timed.interval[1]);return[`In ${rounds}, a change in \`${measure}\` beyond ${size2} would have been\
 seen; a smaller one may be there.`]}function differencesOf({baseline,candidate,dependencies}){let gems=dependencies.map(({name,baseline:baseline2,candidate:candidate2})=>baseline2===null?`\`${name}\` ${candidate2}\
 added`:candidate2===null?`\`${name}\` ${baseline2} removed`:`\`${name}\` ${baseline2} \u2192 ${candidate2}`),rubies=baseline.ruby&&candidate.ruby&&baseline.ruby!==candidate.ruby,perLine=12;return[...rubies?
[`The Rubies differ: \`${baseline.ruby}\` \u2192 \`${candidate.ruby}\`.`]:[],...Array.from({length:Math.ceil(gems.length/perLine)},(_,line)=>{let some=gems.slice(line*perLine,(line+1)*perLine).join(",\
 ");return`${line===0?"Dependencies differ":"And"}: ${some}.`})]}var MEASURED=["regressed","accepted","noticed","improved","unsettled","same"];function caveatsOf({settings},findings){let benchmarks=allOf(
findings,MEASURED).map(({benchmark})=>benchmark);if(benchmarks.length===0)return[];let timed=benchmarks.filter(benchmark=>benchmark.timed.cpu),held=timed.filter(({kind,collector_held})=>kind==="ruby"&&
collector_held).length,main=benchmarks.flatMap(({timed:timed2})=>timed2.cpu??timed2.request_time??[]),limits=main.map(({limit:limit2})=>limit2),notices=main.map(({notice:notice2,limit:limit2})=>Math.min(
notice2??limit2,limit2)),[limit,notice]=[limits,notices].map(([first,...rest])=>first&&rest.every(it=>it===first)&&limitText({limit:first})),interval=settings.confidence?`${percent(settings.confidence)}\
 confidence interval`:"interval",collector=held===timed.length?"":` in ${amount(held)} of ${counting(timed.length,"benchmark")}`;return["Both versions took turns on one shared host: trust the changes \
more than the absolute figures.",timed.length>0&&`Times are CPU time per iteration unless named otherwise${held>0?`, with the garbage collector held${collector}`:""}.`,limits.length>0&&`A timing fails\
 when its whole ${interval} is above ${limit?`the limit (${limit})`:"its limit"} and fresh rounds confirm it.`,notices.some((it,index)=>it!==limits[index])&&`A smaller slowdown${notice?`, from ${notice}\
,`:""} is noticed, and passes.`].filter(sentence=>sentence!==!1)}var GAUGE_KEY="`\u25CF` is the change, `\u2501` its interval, `0` no change and `\u2502` the limit.";function cellOf(ratio,limit){let limits=Math.log(ratio)/Math.log(Math.max(limit,1.001)),far=Math.abs(
limits),cells=far<=1?far*3.5:3.5+Math.log2(far)*1.5;return Math.sign(limits)*Math.round(cells)}function gauge({median,interval,limit}){let centre=cellOf(median,limit),[low=centre,high=centre]=interval?.
map(end=>cellOf(end,limit))??[],draw=cell=>cell===centre?"\u25CF":cell===10&&centre>10?"\u25BA":cell===-6&&centre<-6?"\u25C4":cell>=low&&cell<=high?"\u2501":cell===0?"0":"\xB7",cells=Array.from({length:17},
(_,index)=>draw(-6+index)),bar=low<3.5&&high>3.5?"\u253F":"\u2502";return cells.toSpliced(Math.ceil(3.5)- -6,0,bar).join("")}var VERDICTS={regressed:"\u{1F534} regressed",error:"\u{1F4A5} error",accepted:"\u{1F7E1} accepted",noticed:"\u{1F535} noticed",broken:"\u{1F7E0} broken",dropped:"\u26AA dropped",improved:"\u{1F7E2} improved",
unsettled:"\u2754 unsettled",skipped:"skipped",same:"same"},FIGURES=["Baseline","Candidate","Change","Against the limit"];function measuresTable(readings){let columns=readings.some(({limit})=>limit)?5:
4,cells=[["Measure",...FIGURES],...readings.map(reading=>[code(reading.measure),...figures(reading)])];return table(cells.map(row2=>row2.slice(0,columns)),"lrrrc")}function benchmarksTable(findings,countsOf2=listedCounts){
return rows(["Benchmark",...FIGURES,"Counts","Verdict"],"lrrrcll",findings.map(it=>benchmarkRows(it,countsOf2(it))))}function changesTable(findings,causeOf2){let columns=causeOf2&&findings.some(({benchmark})=>benchmark.
causes.length>0)?5:4,items=findings.map(finding=>{let independent=new Set(independentRegressions(finding.benchmark)),readings=changedReadings(finding).filter(it=>it.state!=="regressed"||independent.has(
it.measure)),stacked=cell=>readings.map(cell).join("<br>"),cells=[stacked(it=>code(it.measure)),stacked(it=>value(valuesText(it))),stacked(changeCell(" "))];return row([nameCell(finding.benchmark),...cells,
causeOf2?.(finding)??""].slice(0,columns))});return rows(["Benchmark","Measure","Per iteration","Change","Likely cause"].slice(0,columns),"llrll".slice(0,columns),items)}function nameCell({name,response}){
if(!response)return code(name);let target=response.redirect===null?"":`, to ${code(response.redirect)}`;return`${code(name)} <sub>status\xA0${response.status}${target}</sub>`}function rows(header,align,items){
return{items,frame:kept=>[table([header],align),...kept].join(`
`)}}function row(cells){return`| ${cells.join(" | ")} |`}function unbroken(text){return text.replaceAll(" ","\xA0")}function value(text){return prose(text).replace(/(?<=[\d→]) /g,"\xA0")}function changeCell(separator){
return({change:change2,state,noisy,timed})=>{let figure2=state==="regressed"||state==="improved"?`**${change2}**`:change2,interval=timed?.interval?`${separator}<sub>${intervalText(timed)}</sub>`:"";return unbroken(
`${figure2}${state==="noticed"?" (noticed)":""}${noisy?" \u26A0":""}${interval}`)}}function figures(reading){let{values,timed,limit}=reading,against=[timed&&`\`${gauge(timed)}\``,limit&&`<sub>limit ${limit}\
</sub>`].filter(Boolean).join("<br>");return[value(values.baseline),value(values.candidate),changeCell("<br>")(reading),against]}function benchmarkRows(finding,shown){let{benchmark,outcome}=finding,[main,
...others]=listedTimings(finding),name=nameCell(benchmark)+(main&&main.measure!=="cpu"?`<br><sub>${code(main.measure)}</sub>`:""),counts=[...shown.map(countCell),...countsLeftOut(finding,shown).map(unbroken)].
join("<br>");return[row([name,...main?figures(main):["","","",""],counts,unbroken(VERDICTS[outcome])]),...others.map(reading=>row([`\u21B3\xA0${code(reading.measure)}`,...figures(reading),"",""]))].join(
`
`)}function countCell(reading){let text=value(valuesText(reading)),label=reading.measure==="allocations"?"":` <sub>${code(reading.measure)}</sub>`;return(reading.state==="same"?text:`<b>${text}</b>`)+
label}var MOST_CAUSES=3,MOST_REMARKS=10,MOST_UNFOLDED=3;function foldedPart(summary,part){return{...part,frame:kept=>`<details><summary>${summary}</summary>

${part.frame(kept)}

</details>`}}function bullets(items){return items.map(item=>`- ${item}`).join(`
`)}function titleOf({benchmark},{result,links}){return placeLink(benchmark.name,benchmark,result,links)}function causeLink(cause,{result,links}){return placeLink(placeText(cause),cause,result,links)}function causesOf(group,report){
let{causes,name}=group[0].benchmark,items=causes.slice(0,MOST_CAUSES).map(cause=>`${causeLink(cause,report)}${cause.changed?" (changed)":""}: ${prose(cause.text)}`);if(items.length===0)return"";let seen=group.
length>1?` (as seen in ${code(name)})`:"";return items.length===1?`**Likely cause:** ${items[0]}${seen}`:`**Likely causes**${seen}

${bullets(items)}`}function remarkList(found,rank,say=remarksOn){let said=finding=>say(finding).join(" "),items=groupBy(found.filter(said),said).map(group=>remark(namesOf(group),said(group[0])));return{
rank,noun:"remark",items,frame:kept=>kept.join(`
`)}}function remark(names,text){return`- ${nameList(names,code)}: ${prose(text)}`}function remarksOf(group){return group.length===1?paragraphs(...remarksOn(group[0]).map(prose)):remarkList(group,0).items.
slice(0,MOST_REMARKS).join(`
`)}function detailBlocks(group){return group.map(({benchmark})=>{let blocks=detailsOf(benchmark,measure=>grew(benchmark,measure)).map(text=>block(text));return paragraphs(blocks.length>0&&group.length>
1&&code(benchmark.name),...blocks)})}var HOW_TO_ACCEPT="put this in the pull request's description and run the job again";function acceptBlock(lines){return block(lines.join(`
`),"text",Number.POSITIVE_INFINITY)}function acceptLines(found){let regressed=found.filter(({outcome})=>outcome==="regressed");return[...new Set(regressed.flatMap(({benchmark})=>linesAccepting(benchmark)))]}
function offer(lines){return lines.length>0?`If it is intended, ${HOW_TO_ACCEPT}:

${acceptBlock(lines)}`:""}function commandBlock(result,names){return`To reproduce it:

${block(reproduction(result,names),"sh",Number.POSITIVE_INFINITY)}`}function reproduceBlock(group,{result}){return group[0].outcome==="accepted"?"":commandBlock(result,namesOf(group))}function explanationOf(group,report){
return paragraphs(remarksOf(group),...detailBlocks(group),causesOf(group,report),reproduceBlock(group,report),offer(acceptLines(group)))}function changeSection(mark,finding,report){return paragraphs(`\
### ${mark} ${titleOf(finding,report)}`,measuresTable(changedReadings(finding)),explanationOf([finding],report))}function explanationSection(group,report){let explanation=explanationOf(group,report);return explanation&&
`#### ${group.length>1?groupTitle(group):titleOf(group[0],report)}

${explanation}`}function acrossSection(result){let slower=slowerAcross(result);if(slower.length===0)return"";let lines=slower.filter(([,{accepted:accepted2}])=>!accepted2).map(([measure,across])=>lineAccepting(
"*",measure,timingGrowth(across)));return paragraphs(lines.length>0?"### \u{1F534} Slower across the board":"### \u{1F7E1} Accepted: slower across the board",...slower.map(([measure,across])=>prose(acrossSentence(
measure,across))),lines.length>0&&"Look for a change in something that most benchmarks use.",lines.length>0&&commandBlock(result),offer(lines))}function noticedAcrossSection(result){let sentences=noticedAcross(
result).map(entry=>prose(acrossSentence(...entry)));return sentences.length>0?paragraphs("### \u{1F535} Noticed across the board",...sentences):""}var MOST_UNFOLDED_ROWS=10,LONGEST_SECTION=6e3,REGRESSED={outcome:"regressed",mark:"\u{1F534}",heading:"\u{1F534} Regressions",rank:RANK.regressions,noun:"regression"},ACCEPTED={outcome:"accepted",mark:"\
\u{1F7E1} Accepted:",heading:"\u{1F7E1} Accepted",rank:RANK.accepted,noun:"accepted regression"},NOTICED={outcome:"noticed",mark:"\u{1F535} Noticed:",heading:"\u{1F535} Noticed",rank:RANK.noticed,noun:"\
noticed change"};function regressions(report){return[...changes(REGRESSED,report),stack(RANK.regressions,"slowdown",[acrossSection(report.result)])]}function accepted(report){return changes(ACCEPTED,report)}
function noticed(report){return[...changes(NOTICED,report),stack(RANK.noticed,"slowdown",[noticedAcrossSection(report.result)])]}function improvements({findings}){return tabled("### \u{1F7E2} Improvements",
allOf(findings,["improved"]),{rank:RANK.table,noun:"improvement"})}function changes(kind,report){let groups=groupsOf(report.findings,kind.outcome),shared=groups.filter(({length})=>length>1).slice(0,MOST_UNFOLDED),
others=groups.filter(group=>!shared.includes(group)),sections=groups.length>MOST_UNFOLDED?null:others.map(([it])=>changeSection(kind.mark,it,report));return[...shared.flatMap(group=>oneCause(group,kind,
report)),...sections?.every(({length})=>length<=LONGEST_SECTION)?[stack(kind.rank,kind.noun,sections)]:manyCauses(others,shared.length>0?{...kind,heading:`Other ${kind.noun}s`}:kind,report)]}function oneCause(group,kind,report){
let lines=acceptLines(group),accepting={rank:RANK.table,noun:"accept line",items:lines,frame:acceptBlock},offer2=`If it is intended, ${HOW_TO_ACCEPT}`;return[stack(kind.rank,"cause",[`### ${kind.mark}\
 ${groupTitle(group)}`,causesOf(group,report)]),...tabled("",group,kind),remarkList(group,RANK.table),foldedPart("What the metrics saw in each",stack(RANK.explanations,"detail",detailBlocks(group))),stack(
RANK.table,"command",[reproduceBlock(group,report)]),lines.length>MOST_UNFOLDED_ROWS?foldedPart(offer2,accepting):{...accepting,frame:kept=>`${offer2}:

${acceptBlock(kept)}`}]}function manyCauses(groups,kind,report){let firsts=new Set(groups.map(([first])=>first)),causeOf2=finding=>{let[cause]=finding.benchmark.causes;return firsts.has(finding)?cause?
causeLink(cause,report):"":"as above"},explanations=groups.map(group=>explanationSection(group,report));return[...tabled(`### ${kind.heading}`,groups.flat(),kind,causeOf2),foldedPart(kind.outcome==="a\
ccepted"?"Details and causes":"Details, causes and the command that reproduces each",stack(RANK.explanations,"explanation",explanations)),foldedPart(`If all are intended, ${HOW_TO_ACCEPT}`,{rank:RANK.
table,noun:"accept line",items:acceptLines(groups.flat()),frame:acceptBlock})]}function tabled(heading,found,{rank,noun},causeOf2){let{items,frame}=changesTable(found,causeOf2),rest=items.slice(MOST_UNFOLDED_ROWS);
return[{rank,noun,items:items.slice(0,MOST_UNFOLDED_ROWS),frame:kept=>paragraphs(heading,frame(kept))},foldedPart(`${amount(rest.length)} more`,{rank:Math.max(rank,RANK.moreRows),noun,items:rest,frame})]}var MARKS={passed:"\u2705",failed:"\u274C",nothing_to_compare:"\u26AA",error:"\u{1F4A5}"},KEY2=`${GAUGE_KEY} \u26A0 marks rounds that vary by more than ${percent(HIGH_VARIANCE)}.`;function headline({result,
findings}){return`## ${MARKS[result.status]} Duel: ${verdictOf(result,findings)}`}function editedSettings({result}){let sentence=settingsEdit(result,code);return stack(RANK.regressions,"warning",[sentence&&
`> [!WARNING]
> ${sentence}`])}function linking({result,links}){return(name,place)=>place?placeLink(name,place,result,links):code(name)}function reach(report){let items=reachSentences(report.result,linking(report));
return{rank:RANK.context,noun:"sentence",items,frame:kept=>kept.join(" ")}}function missedLines(report){let{result}=report,missed=result.reach?.missed??[],items=rangeTexts(result,missed.length>MOST_NAMED?
missed:[],linking(report)).map(it=>`- ${it}`),list={rank:RANK.missed,noun:"range",items,frame:kept=>kept.join(`
`)};return foldedPart("Changed lines that were not seen to run",list)}function provenance({result,links}){let{baseline,candidate,shard,seconds}=result,base=baseOf(result);return[base&&`Baseline ${commitLink(
base,links)}`,candidate.commit&&`Candidate ${commitLink(candidate.commit,links)}`,candidate.ruby&&candidate.ruby===baseline.ruby&&code(candidate.ruby),shard&&`Shard ${shard.index}/${shard.count}`,seconds>
0&&`Took ${duration(seconds*1e9)}`,links.run&&`[See the run](${links.run})`].filter(Boolean).join(" \xB7 ")}function message({result}){let[first="",...rest]=linesOf(result.message??""),log=rest.join(`\

`).replace(/^\n+/,"");return stack(RANK.regressions,"message",[prose(first),log&&block(log)])}function context({result}){let alert=(kind,noun,sentences)=>({rank:RANK.context,noun,items:sentences.map(sentence=>`\
>
> ${prose(sentence)}`),frame:kept=>`> [!${kind}]
${kept.join(`
`).slice(2)}`});return[alert("WARNING","warning",result.warnings),alert("NOTE","difference",differencesOf(result))]}function titled(title,list,footer=""){return{...list,frame:kept=>paragraphs(`**${title}\
**`,list.frame(kept),prose(footer))}}var PROMINENT=["regressed","error","accepted","noticed","broken","dropped"];function commonNotes({result,findings},prominent){let shown=new Set(namesOf(allOf(findings,
PROMINENT)));return[...sharedNotes(result.benchmarks)].filter(([,names])=>names.some(name=>shown.has(name))===prominent).map(([note,names])=>remark(names,note))}function prominentNotes(report){let items=commonNotes(
report,!0);return{rank:RANK.lost,noun:"note",items,frame:kept=>`### Notes

${kept.join(`
`)}`}}function remarks(report){let{unsettled,skipped}=report.findings,doubt=finding=>[remarksOn(finding).join(" ")||"See the notes."],reason=({benchmark,notes:notes2})=>[gistOf(benchmark),...notes2],notes=remarkList(
allOf(report.findings,["improved","same"]),RANK.table);return[titled("Unsettled",remarkList(unsettled,RANK.table,doubt),unsettledAdvice(unsettled)),titled("Skipped, as the baseline cannot run them",remarkList(
skipped,RANK.table,reason)),titled("Notes",{...notes,items:[...commonNotes(report,!1),...notes.items]})]}function otherDetails({findings}){let items=allOf(findings).map(({benchmark})=>{let said=detailsOf(
benchmark,measure=>!grew(benchmark,measure));return said.length>0?paragraphs(code(benchmark.name),block(said.join(`

`))):""});return foldedPart("What the metrics saw",stack(RANK.rest,"detail",items))}function errors(report){let sections=groupsOf(report.findings,"error").map(group=>failureSection("\u{1F4A5}",group,report));return[stack(RANK.errors,"error",sections.slice(0,MOST_UNFOLDED)),foldedPart(
"More errors",stack(RANK.errors,"error",sections.slice(MOST_UNFOLDED)))]}function lost(report){let removed={rank:RANK.lost,noun:"removed benchmark",items:report.result.removed.map(code),frame:kept=>`#\
## \u26AA Removed

The baseline has these benchmarks, and this change does not: ${kept.join(", ")}`};return[...passing("broken","\u{1F7E0} Broken",report),...passing("dropped","\u26AA Dropped",report),removed]}function passing(outcome,mark,report){
let groups=groupsOf(report.findings,outcome),sections=groups.slice(0,MOST_UNFOLDED).map(group=>failureSection(`${mark}:`,group,report)),items=groups.slice(MOST_UNFOLDED).map(group=>{let reason=gistOf(
group[0].benchmark),notes=new Set(group.flatMap(it=>it.notes));return remark(namesOf(group),[reason,...notes].join(" "))}),noun=`${outcome} benchmark`;return[stack(RANK.lost,noun,sections),{rank:RANK.
lost,noun,items,frame:kept=>`### ${mark} too

${kept.join(`
`)}`}]}function failureSection(mark,group,report){let[first,another]=group;return paragraphs(`### ${mark} ${another?groupTitle(group):titleOf(first,report)}`,another&&nameList(namesOf(group),code),MEANINGS[first.
outcome],block(failureOf(first.benchmark)??"No cause was given."),remarksOf(group))}var SUMMARY_BYTES=1e6;function renderSummary(result,links={}){let findings=findingsOf(result),report={result,findings,links:{repository:links.repository}},steady=Object.entries(result.across).filter(([
,{verdict,noticed:noticed2}])=>verdict!=="slower"&&!noticed2);return fit([headline(report),editedSettings(report),reach(report),provenance(report),message(report),prose(caveatsOf(result,findings).join(
" ")),...context(report),{rank:RANK.table,noun:"benchmark",...benchmarksTable(allOf(findings))},result.benchmarks.some(({timed})=>Object.keys(timed).length>0)?`<sub>${KEY2}</sub>`:"",stack(RANK.context,
"measure",steady.map(entry=>prose(acrossSentence(...entry)))),...regressions(report),...errors(report),...accepted(report),...noticed(report),...lost(report),prominentNotes(report),...remarks(report),
otherDetails(report),missedLines(report),result.trials.length>0?"## Load trials":"",{rank:RANK.rest,noun:"trial table",...trialTables(summarize(result.trials))}],SUMMARY_BYTES)}export{sharedNotes,valuesText,OUTCOMES,findingsOf,allOf,changedReadings,listedTimings,briefCounts,countsLeftOut,slowerAcross,noticedAcross,countsOf,compileGlob,globFor,parseAcceptances,RANK,fit,repositoryPath,
placeText,groupsOf,groupBy,namesOf,failureOf,firstLineOf,detailsOf,nameList,wasReached,plainReachSentences,MEANINGS,settingsEdit,groupTitle,unsettledAdvice,verdictOf,readingSentence,causeSentence,acrossSentence,
remarksOn,differencesOf,caveatsOf,gauge,benchmarksTable,regressions,accepted,noticed,improvements,KEY2 as KEY,headline,editedSettings,reach,provenance,message,context,prominentNotes,remarks,otherDetails,
errors,lost,SUMMARY_BYTES,renderSummary};
