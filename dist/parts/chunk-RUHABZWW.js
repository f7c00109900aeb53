import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{MEANINGS,acrossSentence,causeSentence,detailsOf,differencesOf,driftLines,driftedIn,failureOf,gauge,groupTitle,groupsOf,nameList,namesOf,placeText,plainReachSentences,readingSentence,remarksOn,settingsEdit,
unsettledAdvice,verdictOf}from"./chunk-TMB3TDBC.js";import{OUTCOMES,allOf,briefCounts,changedReadings,countsLeftOut,findingsOf,listedTimings,noticedAcross,sharedNotes,slowerAcross,valuesText}from"./chunk-IGCV4VYA.js";
import{duration}from"./chunk-DULPBXGI.js";import{flowed,linesOf,oneLine}from"./chunk-HQ6PUYLS.js";var COLOURS={red:31,green:32,yellow:33,cyan:36,bold:1,dim:2},OUTCOME_COLOURS={regressed:"red",error:"red",accepted:"yellow",noticed:"cyan",broken:"yellow",dropped:"yellow",improved:"green",unsettled:"\
yellow",skipped:"dim",same:"dim"};function painter(color){return(colour,text)=>color?`\x1B[${COLOURS[colour]}m${text}\x1B[0m`:text}var HEADER=["","benchmark","status","measure","baseline","candidate","change","against the limit","counts"],RIGHT_ALIGNED=["baseline","candidate","change"],WIDEST_COLUMN=40,LINE_WIDTH=100;function overview(findings,paint){
if(findings.length===0)return[];let rows=findings.flatMap(finding=>rowsOf(finding).map(row=>({outcome:finding.outcome,row}))),cellsIn=row=>"cells"in row?row.cells:[row.label," "],widths=HEADER.map((title,column)=>{
let widest=rows.reduce((most,{row})=>Math.max(most,cellsIn(row)[column]?.length??0),0);return widest&&Math.min(Math.max(widest,title.length),WIDEST_COLUMN)}),aligned=cells=>cells.flatMap((cell,column)=>{
let width=widths[column];return width?RIGHT_ALIGNED.includes(HEADER[column]??"")?cell.padStart(width):cell.padEnd(width):[]}),lines=rows.map(({outcome,row})=>{let[label="",...rest]=aligned("cells"in row?
row.cells:[row.label,row.text]);return[paint(OUTCOME_COLOURS[outcome],label),...rest].join("  ").trimEnd()});return[paint("dim",aligned(HEADER).join("  ").trimEnd()),...lines]}function rowsOf(finding){
let{outcome}=finding,name=oneLine(finding.benchmark.name),isLong=name.length>WIDEST_COLUMN,[main,...others]=listedTimings(finding),counts=countPhrases(finding),beside=counts.join(", ").length<=WIDEST_COLUMN?
counts:counts.slice(0,1).filter(fitsColumn),cells=[String(finding.benchmark.response?.status??""),...timingCells(main),beside.join(", ")],row=(label,name2,rest)=>({cells:[label,name2,...rest.map(oneLine)]});
return[...isLong?[{label:outcome,text:name}]:[],...isLong?cells.some(Boolean)?[row("","",cells)]:[]:[row(outcome,name,cells)],...others.map(reading=>row("","",["",...timingCells(reading)])),...flowed(
counts.slice(beside.length),LINE_WIDTH).map(text=>({label:"",text:`  ${text}`}))]}function fitsColumn(text){return text.length<=WIDEST_COLUMN}function countPhrases(finding){let shown=briefCounts(finding);
return[...shown.map(it=>(it.measure==="allocations"?"":`${it.measure} `)+valuesText(it)).map(oneLine),...countsLeftOut(finding,shown)]}function timingCells(reading){if(!reading?.timed)return["","","",
"",""];let{measure,values,change,timed}=reading;return[measure,values.baseline,values.candidate,change,gauge(timed)]}var STATUSES={passed:["green","Passed"],failed:["red","Failed"],nothing_to_compare:["green","Passed"],error:["red","Error"]};function renderText(result,{color}){let paint=painter(color),findings=findingsOf(
result),accounts=(...outcomes)=>outcomes.flatMap(outcome=>groupsOf(findings,outcome)).map(group=>account(group,paint)),[colour,status]=STATUSES[result.status];return`${[overview(allOf(findings,OUTCOMES.
toReversed()),paint),differencesOf(result).map(oneLine),result.warnings.map(warning=>`${paint("yellow","Warning:")} ${linesOf(warning).join(`
`)}`),[...sharedNotes(result.benchmarks)].flatMap(([note,names])=>[`${paint("dim","note on")} ${nameList(names,oneLine)}:`,...indented([note])]),...accounts("same","skipped","unsettled"),findings.unsettled.
length>0?[unsettledAdvice(findings.unsettled)]:[],...accounts("improved","dropped","broken","noticed","accepted","error","regressed"),...driftedIn(result).map(({name,drift})=>[`${paint("yellow","drift\
ed:")} ${paint("bold",oneLine(name))}`,...indented(driftLines(drift))]),noticedAcross(result).map(it=>`${paint("cyan","noticed:")} ${oneLine(acrossSentence(...it))}`),slowerAcross(result).map(entry=>oneLine(
acrossSentence(...entry))),result.message?linesOf(result.message):[],[...editsToTheCheck(result,paint),...plainReachSentences(result),`${paint(colour,`${status}:`)} ${verdictOf(result,findings)}, ${duration(
result.seconds*1e9)}`]].flatMap(lines=>lines.length>0?lines.join(`
`):[]).join(`

`)}
`}function renderFailure(result){return[(result.message??"Could not compare.").trimEnd(),...editsToTheCheck(result,painter(!1))].join(`
`)}function editsToTheCheck(result,paint){let removed=result.removed.map(oneLine).join(", "),edit=settingsEdit(result,oneLine);return[removed&&`${paint("yellow","Removed by this change:")} ${removed}`,
edit&&`${paint("yellow","Warning:")} ${edit}`].filter(Boolean)}function account(group,paint){let[first,another]=group,{benchmark,outcome}=first,failure=failureOf(benchmark),shared=[MEANINGS[outcome]??
[],failure===null?[]:(outcome==="skipped"?"On the baseline: ":"")+failure,benchmark.causes.map(cause=>`likely cause: ${oneLine(causeSentence(cause))}`)].flat(),names=failure===null?[]:[nameList(namesOf(
group),oneLine)],lines=another?[...names,...shared,...members(group)]:[...particulars(first),...shared];if(lines.length===0)return[];let subject=another?groupTitle(group):oneLine(benchmark.name),place=another||
benchmark.file===null?"":paint("dim",` (${oneLine(placeText(benchmark))})`);return[`${paint(OUTCOME_COLOURS[outcome],`${outcome}:`)} ${paint("bold",subject)}${place}`,...indented(lines)]}function members(group){
let width=namesOf(group).map(name=>oneLine(name).length).reduce((most,length)=>length>WIDEST_COLUMN?most:Math.max(most,length),0);return group.flatMap(finding=>{let name=oneLine(finding.benchmark.name),
lines=particulars(finding).flatMap(linesOf),isLong=name.length>width,beside=lines.map((line,index)=>`${(index===0&&!isLong?name:"").padEnd(width)}  ${line}`);return isLong&&lines.length>0?[name,...beside]:
beside})}function particulars(finding){let{benchmark}=finding,readings=changedReadings(finding),detailed=measure=>benchmark.kind==="load"||readings.some(it=>it.measure===measure);return[...readings.map(
readingSentence).map(oneLine),...remarksOn(finding),...detailsOf(benchmark,detailed)]}function indented(texts){return texts.flatMap(linesOf).map(text=>`  ${text}`.trimEnd())}export{painter,LINE_WIDTH,STATUSES,renderText,renderFailure,indented};
