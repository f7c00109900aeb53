import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{summarize,trialTables}from"./chunk-XPY7SP6U.js";import{MEANINGS,MOST_NAMED,acrossSentence,caveatsOf,detailsOf,differencesOf,failureOf,gistOf,groupBy,groupTitle,groupsOf,namesOf,rangeTexts,
reachSentences,remarksOn,settingsEdit,unsettledAdvice,verdictOf}from"./chunk-E7E627DH.js";import{GAUGE_KEY,RANK,baseOf,commitLink,driftSections,fit,gauge,nameList,pastCharts,placeLink,placeText,
reproduction,stack}from"./chunk-LSZDL53S.js";import{block,code,paragraphs,prose,table}from"./chunk-HONE4VGV.js";import{HIGH_VARIANCE,allOf,changedReadings,countsLeftOut,findingsOf,grew,intervalText,
listedCounts,listedTimings,noticedAcross,sharedNotes,slowerAcross,valuesText}from"./chunk-CB2SOXCC.js";import{growthsOf,independentRegressions,measuresNeedingLines,timingGrowth}from"./chunk-7UZNQFUF.js";
import{amount,duration,percent}from"./chunk-QPTSBMPX.js";import{LANGUAGES}from"./chunk-5TFA2X4C.js";import{linesOf,oneLine}from"./chunk-HQ6PUYLS.js";var TOKEN=/\\u[\da-f]{4}|\\.|./gsu,NAMED={n:`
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
min(Math.max(highest,ratio)-1,(ratio-1)*HEADROOM);return`${Math.ceil(likely*HEADROOM*100)}%`}var VERDICTS={regressed:"\u{1F534} regressed",error:"\u{1F4A5} error",accepted:"\u{1F7E1} accepted",noticed:"\u{1F535} noticed",broken:"\u{1F7E0} broken",dropped:"\u26AA dropped",improved:"\u{1F7E2} improved",
unsettled:"\u2754 unsettled",skipped:"skipped",same:"same"},FIGURES=["Baseline","Candidate","Change","Against the limit"];function measuresTable(readings){let columns=readings.some(({limit})=>limit)?5:
4,cells=[["Measure",...FIGURES],...readings.map(reading=>[code(reading.measure),...figures(reading)])];return table(cells.map(row2=>row2.slice(0,columns)),"lrrrc")}function benchmarksTable(findings,countsOf=listedCounts){
return rows(["Benchmark",...FIGURES,"Counts","Verdict"],"lrrrcll",findings.map(it=>benchmarkRows(it,countsOf(it))))}function changesTable(findings,causeOf){let columns=causeOf&&findings.some(({benchmark})=>benchmark.
causes.length>0)?5:4,items=findings.map(finding=>{let independent=new Set(independentRegressions(finding.benchmark)),readings=changedReadings(finding).filter(it=>it.state!=="regressed"||independent.has(
it.measure)),stacked=cell=>readings.map(cell).join("<br>"),cells=[stacked(it=>code(it.measure)),stacked(it=>value(valuesText(it))),stacked(changeCell(" "))];return row([nameCell(finding.benchmark),...cells,
causeOf?.(finding)??""].slice(0,columns))});return rows(["Benchmark","Measure","Per iteration","Change","Likely cause"].slice(0,columns),"llrll".slice(0,columns),items)}function nameCell({name,response}){
if(!response)return code(name);let target=response.redirect===null?"":`, to ${code(response.redirect)}`;return`${code(name)} <sub>status\xA0${response.status}${target}</sub>`}function rows(header,align,items){
return{items,frame:kept=>[table([header],align),...kept].join(`
`)}}function row(cells){return`| ${cells.join(" | ")} |`}function unbroken(text){return text.replaceAll(" ","\xA0")}function value(text){return prose(text).replace(/(?<=[\d→]) /g,"\xA0")}function changeCell(separator){
return({change,state,noisy,timed})=>{let figure=state==="regressed"||state==="improved"?`**${change}**`:change,interval=timed?.interval?`${separator}<sub>${intervalText(timed)}</sub>`:"";return unbroken(
`${figure}${state==="noticed"?" (noticed)":""}${noisy?" \u26A0":""}${interval}`)}}function figures(reading){let{values,timed,limit}=reading,against=[timed&&`\`${gauge(timed)}\``,limit&&`<sub>limit ${limit}\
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

${bullets(items)}`}function chartsOf(group){return pastCharts(group.map(({benchmark})=>benchmark))}function remarkList(found,rank,say=remarksOn){let said=finding=>say(finding).join(" "),items=groupBy(
found.filter(said),said).map(group=>remark(namesOf(group),said(group[0])));return{rank,noun:"remark",items,frame:kept=>kept.join(`
`)}}function remark(names,text){return`- ${nameList(names,code)}: ${prose(text)}`}function remarksOf(group){return group.length===1?paragraphs(...remarksOn(group[0]).map(prose)):remarkList(group,0).items.
slice(0,MOST_REMARKS).join(`
`)}function detailBlocks(group){return group.map(({benchmark})=>{let blocks=detailsOf(benchmark,measure=>grew(benchmark,measure)).map(text=>block(text));return paragraphs(blocks.length>0&&group.length>
1&&code(benchmark.name),...blocks)})}var HOW_TO_ACCEPT="put this in the pull request's description and run the job again";function acceptBlock(lines){return block(lines.join(`
`),"text",Number.POSITIVE_INFINITY)}function acceptLines(found){let regressed=found.filter(({outcome})=>outcome==="regressed");return[...new Set(regressed.flatMap(({benchmark})=>linesAccepting(benchmark)))]}
function offer(lines){return lines.length>0?`If it is intended, ${HOW_TO_ACCEPT}:

${acceptBlock(lines)}`:""}function commandBlock(result,names){return`To reproduce it:

${block(reproduction(result,names),"sh",Number.POSITIVE_INFINITY)}`}function reproduceBlock(group,{result}){return group[0].outcome==="accepted"?"":commandBlock(result,namesOf(group))}function explanationOf(group,report){
return paragraphs(remarksOf(group),...detailBlocks(group),causesOf(group,report),chartsOf(group),reproduceBlock(group,report),offer(acceptLines(group)))}function changeSection(mark,finding,report){return paragraphs(
`### ${mark} ${titleOf(finding,report)}`,measuresTable(changedReadings(finding)),explanationOf([finding],report))}function explanationSection(group,report){let explanation=explanationOf(group,report);
return explanation&&`#### ${group.length>1?groupTitle(group):titleOf(group[0],report)}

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
 ${groupTitle(group)}`,causesOf(group,report)]),...tabled("",group,kind),stack(RANK.table,"chart",[chartsOf(group)]),remarkList(group,RANK.table),foldedPart("What the metrics saw in each",stack(RANK.explanations,
"detail",detailBlocks(group))),stack(RANK.table,"command",[reproduceBlock(group,report)]),lines.length>MOST_UNFOLDED_ROWS?foldedPart(offer2,accepting):{...accepting,frame:kept=>`${offer2}:

${acceptBlock(kept)}`}]}function manyCauses(groups,kind,report){let firsts=new Set(groups.map(([first])=>first)),causeOf=finding=>{let[cause]=finding.benchmark.causes;return firsts.has(finding)?cause?
causeLink(cause,report):"":"as above"},explanations=groups.map(group=>explanationSection(group,report));return[...tabled(`### ${kind.heading}`,groups.flat(),kind,causeOf),foldedPart(kind.outcome==="ac\
cepted"?"Details and causes":"Details, causes and the command that reproduces each",stack(RANK.explanations,"explanation",explanations)),foldedPart(`If all are intended, ${HOW_TO_ACCEPT}`,{rank:RANK.table,
noun:"accept line",items:acceptLines(groups.flat()),frame:acceptBlock})]}function tabled(heading,found,{rank,noun},causeOf){let{items,frame}=changesTable(found,causeOf),rest=items.slice(MOST_UNFOLDED_ROWS);
return[{rank,noun,items:items.slice(0,MOST_UNFOLDED_ROWS),frame:kept=>paragraphs(heading,frame(kept))},foldedPart(`${amount(rest.length)} more`,{rank:Math.max(rank,RANK.moreRows),noun,items:rest,frame})]}var MARKS={passed:"\u2705",failed:"\u274C",nothing_to_compare:"\u26AA",error:"\u{1F4A5}"},KEY2=`${GAUGE_KEY} \u26A0 marks rounds that vary by more than ${percent(HIGH_VARIANCE)}.`;function headline({result,
findings}){return`## ${MARKS[result.status]} Duel: ${verdictOf(result,findings)}`}function editedSettings({result}){let sentence=settingsEdit(result,code);return stack(RANK.regressions,"warning",[sentence&&
`> [!WARNING]
> ${sentence}`])}function linking({result,links}){return(name,place)=>place?placeLink(name,place,result,links):code(name)}function reach(report){let items=reachSentences(report.result,linking(report));
return{rank:RANK.context,noun:"sentence",items,frame:kept=>kept.join(" ")}}function missedLines(report){let{result}=report,missed=result.reach?.missed??[],items=rangeTexts(result,missed.length>MOST_NAMED?
missed:[],linking(report)).map(it=>`- ${it}`),list={rank:RANK.missed,noun:"range",items,frame:kept=>kept.join(`
`)};return foldedPart("Changed lines that were not seen to run",list)}function provenance({result,links}){let{baseline,candidate,shard,seconds}=result,base=baseOf(result);return[base&&`Baseline ${commitLink(
base,links)}`,candidate.commit&&`Candidate ${commitLink(candidate.commit,links)}`,...LANGUAGES.map(it=>candidate[it]&&candidate[it]===baseline[it]&&code(candidate[it])),shard&&`Shard ${shard.index}/${shard.
count}`,seconds>0&&`Took ${duration(seconds*1e9)}`,links.run&&`[See the run](${links.run})`].filter(Boolean).join(" \xB7 ")}function message({result}){let[first="",...rest]=linesOf(result.message??""),
log=rest.join(`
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
,{verdict,noticed:noticed2}])=>verdict!=="slower"&&!noticed2);return fit([headline(report),editedSettings(report),reach(report),provenance(report),message(report),driftSections(result,report.links),prose(
caveatsOf(result,findings).join(" ")),...context(report),{rank:RANK.table,noun:"benchmark",...benchmarksTable(allOf(findings))},result.benchmarks.some(({timed})=>Object.keys(timed).length>0)?`<sub>${KEY2}\
</sub>`:"",stack(RANK.context,"measure",steady.map(entry=>prose(acrossSentence(...entry)))),...regressions(report),...errors(report),...accepted(report),...noticed(report),...lost(report),prominentNotes(
report),...remarks(report),otherDetails(report),missedLines(report),result.trials.length>0?"## Load trials":"",{rank:RANK.rest,noun:"trial table",...trialTables(summarize(result.trials))}],SUMMARY_BYTES)}export{compileGlob,globFor,parseAcceptances,benchmarksTable,regressions,accepted,noticed,improvements,KEY2 as KEY,headline,editedSettings,reach,provenance,message,context,prominentNotes,remarks,otherDetails,
errors,lost,SUMMARY_BYTES,renderSummary};
