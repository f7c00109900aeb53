import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{MEANINGS,OUTCOMES,acrossSentence,allOf,causeSentence,changedReadings,detailsOf,differencesOf,failureOf,findingsOf,gauge,groupTitle,groupsOf,listedCounts,listedTimings,nameList,namesOf,noticedAcross,
placeText,readingSentence,remarksOn,settingsEdit,sharedNotes,slowerAcross,unsettledAdvice,valuesText,verdictOf}from"./chunk-3ISSLUJW.js";import{duration}from"./chunk-NAHEWHN6.js";import{linesOf,
oneLine}from"./chunk-3TFBMRNB.js";var COLOURS={red:31,green:32,yellow:33,cyan:36,bold:1,dim:2},OUTCOME_COLOURS={regressed:"red",error:"red",accepted:"yellow",noticed:"cyan",broken:"yellow",dropped:"yellow",improved:"green",unsettled:"\
yellow",skipped:"dim",same:"dim"},STATUSES={passed:["green","Passed"],failed:["red","Failed"],nothing_to_compare:["green","Passed"],error:["red","Error"]},HEADER=["","benchmark","measure","baseline","\
candidate","change","against the limit","counts"],RIGHT_ALIGNED=["baseline","candidate","change"],WIDEST_COLUMN=40;function renderText(result,{color}){let paint=painter(color),findings=findingsOf(result),
accounts=(...outcomes)=>outcomes.flatMap(outcome=>groupsOf(findings,outcome)).map(group=>account(group,paint)),[colour,status]=STATUSES[result.status];return`${[overview(allOf(findings,OUTCOMES.toReversed()),
paint),differencesOf(result).map(oneLine),result.warnings.map(warning=>`${paint("yellow","Warning:")} ${linesOf(warning).join(`
`)}`),[...sharedNotes(result.benchmarks)].flatMap(([note,names])=>[`${paint("dim","note on")} ${nameList(names,oneLine)}:`,...indented([note])]),...accounts("same","skipped","unsettled"),findings.unsettled.
length>0?[unsettledAdvice(findings.unsettled)]:[],...accounts("improved","dropped","broken","noticed","accepted","error","regressed"),noticedAcross(result).map(it=>`${paint("cyan","noticed:")} ${oneLine(
acrossSentence(...it))}`),slowerAcross(result).map(entry=>oneLine(acrossSentence(...entry))),result.message?linesOf(result.message):[],[...editsToTheCheck(result,paint),`${paint(colour,`${status}:`)} ${verdictOf(
result,findings)}, ${duration(result.seconds*1e9)}`]].flatMap(lines=>lines.length>0?lines.join(`
`):[]).join(`

`)}
`}function renderFailure(result){return[(result.message??"Could not compare.").trimEnd(),...editsToTheCheck(result,painter(!1))].join(`
`)}function painter(color){return(colour,text)=>color?`\x1B[${COLOURS[colour]}m${text}\x1B[0m`:text}function editsToTheCheck(result,paint){let removed=result.removed.map(oneLine).join(", "),edit=settingsEdit(
result,oneLine);return[removed&&`${paint("yellow","Removed by this change:")} ${removed}`,edit&&`${paint("yellow","Warning:")} ${edit}`].filter(Boolean)}function overview(findings,paint){if(findings.length===
0)return[];let rows=findings.flatMap(finding=>cellsOf(finding).map(cells=>({outcome:finding.outcome,cells}))),widths=HEADER.map((title,column)=>{let widest=rows.reduce((most,{cells})=>Math.max(most,cells[column]?.
length??0),0);return widest&&Math.min(Math.max(widest,title.length),WIDEST_COLUMN)}),aligned=cells=>cells.flatMap((cell,column)=>{let width=widths[column];return width?RIGHT_ALIGNED.includes(HEADER[column]??
"")?cell.padStart(width):cell.padEnd(width):[]}),lines=rows.map(({outcome,cells})=>{let[label="",...rest]=aligned(cells);return[paint(OUTCOME_COLOURS[outcome],label),...rest].join("  ").trimEnd()});return[
paint("dim",aligned(HEADER).join("  ").trimEnd()),...lines]}function cellsOf(finding){let[main,...others]=listedTimings(finding),counts=listedCounts(finding).map(reading=>(reading.measure==="allocatio\
ns"?"":`${reading.measure} `)+valuesText(reading));return[[finding.outcome,finding.benchmark.name,...timingCells(main),counts.join(", ")],...others.map(reading=>["","",...timingCells(reading),""])].map(
cells=>cells.map(oneLine))}function timingCells(reading){if(!reading?.timed)return["","","","",""];let{measure,values,change,timed}=reading;return[measure,values.baseline,values.candidate,change,gauge(
timed)]}function account(group,paint){let[first,another]=group,{benchmark,outcome}=first,failure=failureOf(benchmark),shared=[MEANINGS[outcome]??[],failure===null?[]:(outcome==="skipped"?"On the basel\
ine: ":"")+failure,benchmark.causes.map(cause=>`likely cause: ${oneLine(causeSentence(cause))}`)].flat(),names=failure===null?[]:[nameList(namesOf(group),oneLine)],lines=another?[...names,...shared,...members(
group)]:[...particulars(first),...shared];if(lines.length===0)return[];let subject=another?groupTitle(group):oneLine(benchmark.name),place=another||benchmark.file===null?"":paint("dim",` (${oneLine(placeText(
benchmark))})`);return[`${paint(OUTCOME_COLOURS[outcome],`${outcome}:`)} ${paint("bold",subject)}${place}`,...indented(lines)]}function members(group){let widest=namesOf(group).reduce((most,name)=>Math.
max(most,oneLine(name).length),0),width=Math.min(widest,WIDEST_COLUMN);return group.flatMap(finding=>particulars(finding).flatMap(linesOf).map((line,index)=>`${(index===0?oneLine(finding.benchmark.name):
"").padEnd(width)}  ${line}`))}function particulars(finding){let{benchmark}=finding,readings=changedReadings(finding),detailed=measure=>benchmark.kind==="load"||readings.some(it=>it.measure===measure);
return[...readings.map(readingSentence).map(oneLine),...remarksOn(finding),...detailsOf(benchmark,detailed)]}function indented(texts){return texts.flatMap(linesOf).map(text=>`  ${text}`.trimEnd())}export{renderText,renderFailure};
