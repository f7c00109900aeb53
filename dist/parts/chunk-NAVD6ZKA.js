import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{trialTables}from"./chunk-4Q7TMLMU.js";import{HIGH_VARIANCE,OUTCOMES,allOf,decisive,findingsOf,independentRegressions,intervalText,limitText,lineAccepting,linesAccepting,listedCounts,listedTimings,
slowerAcross,timingGrowth,valuesText}from"./chunk-FHJLP5CH.js";import{block,clip,code,linesOf,oneLine,paragraphs,prose,summarize,table}from"./chunk-GW6NPHZ7.js";import{amount,change,counting,
duration,fixed,percent}from"./chunk-NAHEWHN6.js";import{shellWord}from"./chunk-P3GROMT5.js";import{SIDES}from"./chunk-PUMJJKJ7.js";import{posix}from"node:path";var COMMIT=/^[\da-f]{7,64}$/,LONGEST_PATH=1e3;function repositoryPath({settings},file){if(file===null)return;let path=posix.join(settings.directory??"",file);return posix.isAbsolute(file)||posix.isAbsolute(
path)||path.split("/")[0]===".."||path.length>LONGEST_PATH||oneLine(path)!==path?void 0:path}function baseOf({baseline,settings:{base}}){return baseline.commit??(typeof base=="string"?base:null)}function shortCommit(commit,digits=7){
return COMMIT.test(commit)?commit.slice(0,digits):commit}function commitLink(commit,{repository}){let label=code(shortCommit(commit));return repository&&COMMIT.test(commit)?`[${label}](${repository}/c\
ommit/${commit})`:label}function placeText({file,line}){return line===null?file??"":`${file}:${line}`}function placeLink(label,{file,line},result,{repository}){let path=repositoryPath(result,file),commit=result.
candidate.commit??"";if(!repository||!path||!COMMIT.test(commit))return code(label);let encoded=path.split("/").map(encodeURIComponent).join("/").replaceAll("(","%28").replaceAll(")","%29");return`[${code(
label)}](${repository}/blob/${commit}/${encoded}${line===null?"":`#L${line}`})`}var LONGEST_DETAILS=2e3;function unsettledAdvice(unsettled){let noisy=unsettled.filter(({benchmark})=>benchmark.kind!=="load");return noisy.length===0?"An unsettled benchmark passes.":`An unsettled be\
nchmark passes. To settle it, make its iterations alike${noisy.some(({benchmark})=>benchmark.kind==="ruby")?", or judge it on counts with `only: :count`":""}.`}function verdictOf(result,findings){if(result.
status==="error")return"could not compare";if(result.status==="nothing_to_compare")return result.unprepared?"accepted without a baseline to compare with":"nothing to compare";let{regressed,error,accepted:accepted2,
improved,unsettled,skipped}=findings,across=slowerAcross(result).map(([,found])=>found.accepted),failures=[regressed.length>0&&counting(regressed.length,"regression"),across.includes(!1)&&"a slowdown \
across the board",error.length>0&&counting(error.length,"error"),accepted2.length>0&&counting(accepted2.length,"accepted regression"),across.length>0&&!across.includes(!1)&&"an accepted slowdown acros\
s the board"].filter(phrase=>phrase!==!1),total=counting(result.benchmarks.length,"benchmark"),aside=Object.entries({improved,unsettled,skipped}).filter(([,found])=>found.length>0).map(([outcome,found])=>`${amount(
found.length)} ${outcome}`).join(", ");return`${listed(failures)||"no regressions"} in ${total}${aside&&` (${aside})`}`}function listed(phrases){return phrases.length>1?`${phrases.slice(0,-1).join(", ")}\
 and ${phrases.at(-1)}`:phrases.join("")}function readingSentence(reading){let{measure,change:change2,ratio,limit,state,timed}=reading,interval=timed?.interval?` (${intervalText(timed)})`:"",size2=timed?
`${fixed(ratio,3)}\xD7 or ${change2}${interval}`:change2;return`${measure}: ${valuesText(reading)}, ${size2}${limit&&state!=="improved"?`, limit ${limit}`:""}`}function causeSentence(cause){return`${placeText(
cause)}: ${cause.text}`}function detailsOf({details},wanted){let indent=" ".repeat(11),measuresBySaying=new Map;for(let[measure,said]of Object.entries(details)){if(!wanted(measure)||!(said.baseline||said.
candidate))continue;let lines=side=>linesOf(clip(said[side]||"(nothing)",LONGEST_DETAILS)).join(`
${indent}`),saying=SIDES.map(side=>`${side}:`.padEnd(indent.length)+lines(side)).join(`
`);measuresBySaying.set(saying,[...measuresBySaying.get(saying)??[],measure])}return[...measuresBySaying].map(([saying,measures])=>`${oneLine(measures.join(", "))}
${saying}`)}function acrossSentence(measure,across){let interval=across.interval?` (${intervalText(across)})`:"",typical=`the median change in \`${measure}\` is ${change(across.median)}${interval}`;return`\
Across ${counting(across.benchmarks,"benchmark")}, ${typical}, against a limit of ${limitText(across)}.`}function remarksOn({benchmark,readings}){return[...readings.flatMap(remarkOn),...benchmark.notes]}
function remarkOn({measure,state,timed}){if(timed?.rare&&state==="regressed")return[`A few calls are far slower than the rest, so \`${measure}\` was judged on the total of many.`];if(!timed||state!=="\
unsettled")return[];let rounds=counting(timed.pairs,"round");if(!timed.interval)return[`\`${measure}\` had ${rounds}, too few to rule out a slowdown of any size.`];if(timed.interval[1]<timed.limit)return[];
let size2=change(timed.interval[1]);return[`In ${rounds}, a change in \`${measure}\` beyond ${size2} would have been seen; a smaller one may be there.`]}function differencesOf({baseline,candidate,dependencies}){
let gems=dependencies.map(({name,baseline:baseline2,candidate:candidate2})=>baseline2===null?`\`${name}\` ${candidate2} added`:candidate2===null?`\`${name}\` ${baseline2} removed`:`\`${name}\` ${baseline2}\
 \u2192 ${candidate2}`),rubies=baseline.ruby&&candidate.ruby&&baseline.ruby!==candidate.ruby,perLine=12;return[...rubies?[`The Rubies differ: \`${baseline.ruby}\` \u2192 \`${candidate.ruby}\`.`]:[],...Array.
from({length:Math.ceil(gems.length/perLine)},(_,line)=>{let some=gems.slice(line*perLine,(line+1)*perLine).join(", ");return`${line===0?"Dependencies differ":"And"}: ${some}.`})]}var MEASURED=["regres\
sed","accepted","improved","unsettled","same"];function caveatsOf({settings},findings){let benchmarks=allOf(findings,MEASURED).map(({benchmark})=>benchmark);if(benchmarks.length===0)return[];let timed=benchmarks.
filter(benchmark=>benchmark.timed.cpu),held=timed.filter(({kind,collector_held})=>kind==="ruby"&&collector_held).length,limits=[...new Set(benchmarks.flatMap(({timed:timed2})=>(timed2.cpu??timed2.request_time)?.
limit??[]))],[only,another]=limits,limit=only&&!another?`the limit (${limitText({limit:only})})`:"its limit",interval=settings.confidence?`${percent(settings.confidence)} confidence interval`:"interva\
l",collector=held===timed.length?"":` in ${amount(held)} of ${counting(timed.length,"benchmark")}`;return["Both versions took turns on one shared host: trust the changes more than the absolute figures\
.",timed.length>0&&`Times are CPU time per iteration unless named otherwise${held>0?`, with the garbage collector held${collector}`:""}.`,limits.length>0&&`A timing fails when its whole ${interval} is\
 above ${limit} and fresh rounds confirm it.`].filter(sentence=>sentence!==!1)}var RANK={regressions:0,errors:1,context:2,accepted:3,table:4,explanations:5,rest:6};function stack(rank,noun,items){return{rank,noun,items:items.filter(Boolean),frame:kept=>kept.join(`

`)}}var NOTE_BYTES=140,FIRST_SHARE=1/25;function size(text){return Buffer.byteLength(text)+2}function fit(pieces,limit){let parts=pieces.filter(piece=>typeof piece!="string").filter(({items})=>items.length>
0),fixed2=[...pieces.filter(piece=>typeof piece=="string"),...parts.map(({frame})=>frame([]))],room=limit-fixed2.reduce((total,text)=>total+size(text),parts.length*NOTE_BYTES),kept=new Map(parts.toSorted(
(one,other)=>one.rank-other.rank).map(part=>[part,new Set]));for(let share of[limit*FIRST_SHARE,limit])for(let[{items},indexes]of kept){let floor=Math.max(0,room-share);for(let[index,item]of items.entries())
if(!(indexes.has(index)||size(item)>limit/2)){if(room-size(item)<floor)break;room-=size(item),indexes.add(index)}}let shown=pieces.map(piece=>typeof piece=="string"?piece:render(piece,kept.get(piece)));
return`${paragraphs(...shown)}
`}function render({items,frame,noun},kept){if(!kept)return"";let left=items.length-kept.size;return paragraphs(kept.size>0&&frame(items.filter((_,index)=>kept.has(index))),left>0&&`_Left out to fit Gi\
tHub's size limit: ${counting(left,noun)}. The result file has everything._`)}var GAUGE_KEY="`\u25CF` is the change, `\u2501` its interval, `0` no change and `\u2502` the limit.";function cellOf(ratio,limit){let limits=Math.log(ratio)/Math.log(Math.max(limit,1.001)),far=Math.abs(
limits),cells=far<=1?far*3.5:3.5+Math.log2(far)*1.5;return Math.sign(limits)*Math.round(cells)}function gauge({median,interval,limit}){let centre=cellOf(median,limit),[low=centre,high=centre]=interval?.
map(end=>cellOf(end,limit))??[],draw=cell=>cell===centre?"\u25CF":cell===10&&centre>10?"\u25BA":cell===-6&&centre<-6?"\u25C4":cell>=low&&cell<=high?"\u2501":cell===0?"0":"\xB7",cells=Array.from({length:17},
(_,index)=>draw(-6+index)),bar=low<3.5&&high>3.5?"\u253F":"\u2502";return cells.toSpliced(Math.ceil(3.5)- -6,0,bar).join("")}var VERDICTS={regressed:"\u{1F534} regressed",error:"\u{1F4A5} error",accepted:"\u{1F7E1} accepted",improved:"\u{1F7E2} improved",unsettled:"\u2754 unsettled",skipped:"skipped",same:"same"},FIGURES=["\
Baseline","Candidate","Change","Against the limit"];function measuresTable(readings){let columns=readings.some(({limit})=>limit)?5:4,cells=[["Measure",...FIGURES],...readings.map(reading=>[code(reading.
measure),...figures(reading)])];return table(cells.map(row2=>row2.slice(0,columns)),"lrrrc")}function benchmarksTable(findings){return rows(["Benchmark",...FIGURES,"Counts","Verdict"],"lrrrcll",findings.
map(benchmarkRows))}function changesTable(findings,causeOf){let columns=findings.some(({benchmark})=>benchmark.causes.length>0)?5:4,items=findings.map(finding=>{let{name,regressed}=finding.benchmark,independent=new Set(
independentRegressions(finding.benchmark)),readings=decisive(finding).filter(({measure})=>regressed.length===0||independent.has(measure)),stacked=cell=>readings.map(cell).join("<br>"),cells=[stacked(it=>code(
it.measure)),stacked(it=>value(valuesText(it))),stacked(changeCell(" "))];return row([code(name),...cells,causeOf(finding)].slice(0,columns))});return rows(["Benchmark","Measure","Per iteration","Chan\
ge","Likely cause"].slice(0,columns),"llrll".slice(0,columns),items)}function rows(header,align,items){return{items,frame:kept=>[table([header],align),...kept].join(`
`)}}function row(cells){return`| ${cells.join(" | ")} |`}function unbroken(text){return text.replaceAll(" ","\xA0")}function value(text){return prose(text).replace(/(?<=[\d→]) /g,"\xA0")}function changeCell(separator){
return({change:change2,state,noisy,timed})=>{let figure=state==="regressed"||state==="improved"?`**${change2}**`:change2,interval=timed?.interval?`${separator}<sub>${intervalText(timed)}</sub>`:"";return unbroken(
`${figure}${noisy?" \u26A0":""}${interval}`)}}function figures(reading){let{values,timed,limit}=reading,against=[timed&&`\`${gauge(timed)}\``,limit&&`<sub>limit ${limit}</sub>`].filter(Boolean).join("\
<br>");return[value(values.baseline),value(values.candidate),changeCell("<br>")(reading),against]}function benchmarkRows(finding){let{benchmark,outcome}=finding,[main,...others]=listedTimings(finding),
name=code(benchmark.name)+(main&&main.measure!=="cpu"?`<br><sub>${code(main.measure)}</sub>`:""),counts=listedCounts(finding).map(countCell).join("<br>");return[row([name,...main?figures(main):["","",
"",""],counts,unbroken(VERDICTS[outcome])]),...others.map(reading=>row([`\u21B3\xA0${code(reading.measure)}`,...figures(reading),"",""]))].join(`
`)}function countCell(reading){let text=value(valuesText(reading)),label=reading.measure==="allocations"?"":` <sub>${code(reading.measure)}</sub>`;return(reading.state==="same"?text:`<b>${text}</b>`)+
label}function reproduction(result,name){let{settings}=result,base=baseOf(result),command=["duel",...base?["--base",shortCommit(base,12)]:[],...name===void 0?[]:["--filter",`^${oneLine(name.replace(/[\\^$.*+?()[\]{}|]/g,
"\\$&"))}$`],...settings.arguments??[]].map(shellWord).join(" ");return settings.directory?`cd ${shellWord(settings.directory)} && ${command}`:command}var MOST_CAUSES=3,MOST_UNFOLDED=3;function foldedPart(summary,part){return{...part,frame:kept=>`<details><summary>${summary}</summary>

${part.frame(kept)}

</details>`}}function bullets(items){return items.map(item=>`- ${item}`).join(`
`)}function titleOf({benchmark},{result,links}){return placeLink(benchmark.name,benchmark,result,links)}function causeLink(cause,{result,links}){return placeLink(placeText(cause),cause,result,links)}function causesOf({
causes},report){let items=causes.slice(0,MOST_CAUSES).map(cause=>`${causeLink(cause,report)}${cause.changed?" (changed)":""}: ${prose(cause.text)}`);return items.length===0?"":items.length===1?`**Like\
ly cause:** ${items[0]}`:`**Likely causes**

${bullets(items)}`}var HOW_TO_ACCEPT="put this in the pull request's description and run the job again";function acceptBlock(lines){return block(lines.join(`
`),"text",Number.POSITIVE_INFINITY)}function nextSteps(command,lines){return paragraphs("To reproduce it:",block(command,"sh",Number.POSITIVE_INFINITY),lines.length>0&&`If it is intended, ${HOW_TO_ACCEPT}\
:

${acceptBlock(lines)}`)}function explanationOf(finding,report){let{benchmark,outcome}=finding;return paragraphs(...remarksOn(finding).map(prose),...detailsOf(benchmark,measure=>benchmark.regressed.includes(
measure)).map(text=>block(text)),causesOf(benchmark,report),outcome==="regressed"&&nextSteps(reproduction(report.result,benchmark.name),linesAccepting(benchmark)))}function regressionSection(finding,report){
let mark=finding.outcome==="accepted"?"\u{1F7E1} Accepted:":"\u{1F534}";return paragraphs(`### ${mark} ${titleOf(finding,report)}`,measuresTable(decisive(finding)),explanationOf(finding,report))}function explanationSection(finding,report){
let explanation=explanationOf(finding,report);return explanation&&`#### ${titleOf(finding,report)}

${explanation}`}function errorSection(finding,report){return`### \u{1F4A5} ${titleOf(finding,report)}

${block(finding.benchmark.error??"No cause was given.")}`}function acrossSection(result){let slower=slowerAcross(result);if(slower.length===0)return"";let lines=slower.filter(([,{accepted:accepted2}])=>!accepted2).
map(([measure,across])=>lineAccepting("*",measure,timingGrowth(across)));return paragraphs(lines.length>0?"### \u{1F534} Slower across the board":"### \u{1F7E1} Accepted: slower across the board",...slower.
map(([measure,across])=>prose(acrossSentence(measure,across))),lines.length>0&&"Look for a change in something that most benchmarks use.",lines.length>0&&nextSteps(reproduction(result),lines))}var MOST_UNFOLDED_ROWS=10,LONGEST_SECTION=6e3;function regressions(report){let{regressed}=report.findings,across=stack(RANK.regressions,"slowdown",[acrossSection(report.result)]),sections=sectionsOf(regressed,
report);if(sections)return[stack(RANK.regressions,"regression",sections),across];let lines=regressed.flatMap(({benchmark})=>linesAccepting(benchmark));return[...tabled(paragraphs("### \u{1F534} Regressions",
commonCause(report)),regressed,report,RANK.regressions,"regression"),explanations("Details, causes and the command that reproduces each",regressed,report),foldedPart(`If all are intended, ${HOW_TO_ACCEPT}`,
{rank:RANK.table,noun:"accept line",items:lines,frame:acceptBlock}),across]}function accepted(report){let found=report.findings.accepted,sections=sectionsOf(found,report);return sections?[stack(RANK.accepted,
"accepted regression",sections)]:[...tabled("### \u{1F7E1} Accepted",found,report,RANK.accepted,"accepted regression"),explanations("Details and causes",found,report)]}function improvements(report){return tabled(
"### \u{1F7E2} Improvements",report.findings.improved,report,RANK.table,"improvement")}function sectionsOf(found,report){if(found.length>MOST_UNFOLDED)return;let sections=found.map(finding=>regressionSection(
finding,report));return sections.every(({length})=>length<=LONGEST_SECTION)?sections:void 0}function tabled(heading,found,report,rank,noun){let causeOf=({benchmark:{causes}})=>causes[0]?causeLink(causes[0],
report):"",{items,frame}=changesTable(found,causeOf),rest=items.slice(MOST_UNFOLDED_ROWS);return[{rank,noun,items:items.slice(0,MOST_UNFOLDED_ROWS),frame:kept=>paragraphs(heading,frame(kept))},foldedPart(
`${amount(rest.length)} more`,{rank,noun,items:rest,frame})]}function explanations(summary,found,report){let sections=found.map(finding=>explanationSection(finding,report));return foldedPart(summary,stack(
RANK.explanations,"explanation",sections))}function commonCause(report){let causes=report.findings.regressed.flatMap(({benchmark})=>benchmark.causes[0]??[]),blamed=new Map;for(let place2 of causes.map(
placeText))blamed.set(place2,(blamed.get(place2)??0)+1);let[place,count]=[...blamed].reduce((most,next)=>next[1]>most[1]?next:most,["",1]),cause=causes.find(it=>placeText(it)===place);return cause?`${causeLink(
cause,report)} is the likeliest cause of ${amount(count)} of them.`:""}var MARKS={passed:"\u2705",failed:"\u274C",nothing_to_compare:"\u26AA",error:"\u{1F4A5}"},KEY=`${GAUGE_KEY} \u26A0 marks rounds that vary by more than ${percent(HIGH_VARIANCE)}.`;function headline({result,
findings}){return`## ${MARKS[result.status]} Duel: ${verdictOf(result,findings)}`}function provenance({result,links}){let{baseline,candidate,shard,seconds}=result,base=baseOf(result);return[base&&`Bas\
eline ${commitLink(base,links)}`,candidate.commit&&`Candidate ${commitLink(candidate.commit,links)}`,candidate.ruby&&candidate.ruby===baseline.ruby&&code(candidate.ruby),shard&&`Shard ${shard.index}/${shard.
count}`,seconds>0&&`Took ${duration(seconds*1e9)}`,links.run&&`[See the run](${links.run})`].filter(Boolean).join(" \xB7 ")}function message({result}){let[first="",...rest]=linesOf(result.message??""),
log=rest.join(`
`).replace(/^\n+/,"");return stack(RANK.regressions,"message",[prose(first),log&&block(log)])}function context({result}){let alert=(kind,noun,sentences)=>({rank:RANK.context,noun,items:sentences.map(sentence=>`\
>
> ${prose(sentence)}`),frame:kept=>`> [!${kind}]
${kept.join(`
`).slice(2)}`});return[alert("WARNING","warning",result.warnings),alert("NOTE","difference",differencesOf(result))]}function errors(report){let sections=report.findings.error.map(finding=>errorSection(
finding,report));return[stack(RANK.errors,"error",sections.slice(0,MOST_UNFOLDED)),foldedPart("More errors",stack(RANK.errors,"error",sections.slice(MOST_UNFOLDED)))]}function remarks({findings}){let list=(title,found,say,footer="")=>({
rank:RANK.table,noun:"remark",items:found.flatMap(it=>say(it).length>0?bullets([`${code(it.benchmark.name)}: ${prose(say(it).join(" "))}`]):[]),frame:kept=>paragraphs(`**${title}**`,kept.join(`
`),prose(footer))});return[list("Unsettled",findings.unsettled,remarksOn,unsettledAdvice(findings.unsettled)),list("Skipped, as the baseline cannot run them",findings.skipped,({benchmark})=>linesOf(benchmark.
skipped??"").slice(0,1)),list("Notes",allOf(findings,["improved","same"]),remarksOn)]}function otherDetails({findings}){let items=allOf(findings).map(({benchmark})=>{let said=detailsOf(benchmark,measure=>!benchmark.
regressed.includes(measure));return said.length>0?paragraphs(code(benchmark.name),block(said.join(`

`))):""});return foldedPart("What the metrics saw",stack(RANK.rest,"detail",items))}var SUMMARY_BYTES=1e6;function renderSummary(result,links={}){let findings=findingsOf(result),report={result,findings,links:{repository:links.repository}},steady=Object.entries(result.across).filter(([
,{verdict}])=>verdict!=="slower");return fit([headline(report),provenance(report),message(report),prose(caveatsOf(result,findings).join(" ")),...context(report),{rank:RANK.table,noun:"benchmark",...benchmarksTable(
allOf(findings))},result.benchmarks.some(({timed})=>Object.keys(timed).length>0)?`<sub>${KEY}</sub>`:"",stack(RANK.context,"measure",steady.map(entry=>prose(acrossSentence(...entry)))),...regressions(
report),...errors(report),...accepted(report),...remarks(report),otherDetails(report),result.trials.length>0?"## Load trials":"",{rank:RANK.rest,noun:"trial table",...trialTables(summarize(result.trials))}],
SUMMARY_BYTES)}var COLOURS={red:31,green:32,yellow:33,bold:1,dim:2},OUTCOME_COLOURS={regressed:"red",error:"red",accepted:"yellow",improved:"green",unsettled:"yellow",skipped:"dim",same:"dim"},STATUSES={passed:["gre\
en","Passed"],failed:["red","Failed"],nothing_to_compare:["green","Passed"],error:["red","Error"]},HEADER=["","benchmark","measure","baseline","candidate","change","against the limit","counts"],RIGHT_ALIGNED=[
"baseline","candidate","change"],WIDEST_COLUMN=40;function renderText(result,{color}){let paint=(colour2,text)=>color?`\x1B[${COLOURS[colour2]}m${text}\x1B[0m`:text,findings=findingsOf(result),accounts=(...outcomes)=>allOf(
findings,outcomes).map(it=>account(it,paint)),[colour,status]=STATUSES[result.status];return`${[overview(allOf(findings,OUTCOMES.toReversed()),paint),differencesOf(result).map(oneLine),result.warnings.
map(warning=>`${paint("yellow","Warning:")} ${linesOf(warning).join(`
`)}`),...accounts("same","skipped","unsettled"),findings.unsettled.length>0?[unsettledAdvice(findings.unsettled)]:[],...accounts("improved","accepted","error","regressed"),slowerAcross(result).map(entry=>oneLine(
acrossSentence(...entry))),result.message?linesOf(result.message):[],[`${paint(colour,`${status}:`)} ${verdictOf(result,findings)}, ${duration(result.seconds*1e9)}`]].flatMap(lines=>lines.length>0?lines.
join(`
`):[]).join(`

`)}
`}function overview(findings,paint){if(findings.length===0)return[];let rows2=findings.flatMap(finding=>cellsOf(finding).map(cells=>({outcome:finding.outcome,cells}))),widths=HEADER.map((title,column)=>{
let widest=rows2.reduce((most,{cells})=>Math.max(most,cells[column]?.length??0),0);return widest&&Math.min(Math.max(widest,title.length),WIDEST_COLUMN)}),aligned=cells=>cells.flatMap((cell,column)=>{let width=widths[column];
return width?RIGHT_ALIGNED.includes(HEADER[column]??"")?cell.padStart(width):cell.padEnd(width):[]}),lines=rows2.map(({outcome,cells})=>{let[label="",...rest]=aligned(cells);return[paint(OUTCOME_COLOURS[outcome],
label),...rest].join("  ").trimEnd()});return[paint("dim",aligned(HEADER).join("  ").trimEnd()),...lines]}function cellsOf(finding){let[main,...others]=listedTimings(finding),counts=listedCounts(finding).
map(reading=>(reading.measure==="allocations"?"":`${reading.measure} `)+valuesText(reading));return[[finding.outcome,finding.benchmark.name,...timingCells(main),counts.join(", ")],...others.map(reading=>[
"","",...timingCells(reading),""])].map(cells=>cells.map(oneLine))}function timingCells(reading){if(!reading?.timed)return["","","","",""];let{measure,values,change:change2,timed}=reading;return[measure,
values.baseline,values.candidate,change2,gauge(timed)]}function account(finding,paint){let{benchmark,outcome}=finding,readings=outcome==="same"?[]:decisive(finding),detailed=measure=>benchmark.kind===
"load"||readings.some(it=>it.measure===measure),lines=[...readings.map(readingSentence).map(oneLine),...remarksOn(finding),benchmark.error??[],benchmark.skipped===null?[]:`On the baseline: ${benchmark.
skipped}`,...detailsOf(benchmark,detailed),...benchmark.causes.map(cause=>`likely cause: ${oneLine(causeSentence(cause))}`)].flat();if(lines.length===0)return[];let place=benchmark.file===null?"":paint(
"dim",` (${oneLine(placeText(benchmark))})`);return[`${paint(OUTCOME_COLOURS[outcome],`${outcome}:`)} ${paint("bold",oneLine(benchmark.name))}${place}`,...lines.flatMap(linesOf).map(text=>`  ${text}`.
trimEnd())]}export{repositoryPath,readingSentence,causeSentence,acrossSentence,caveatsOf,RANK,fit,benchmarksTable,regressions,accepted,improvements,KEY,headline,provenance,message,context,errors,remarks,otherDetails,
SUMMARY_BYTES,renderSummary,renderText};
