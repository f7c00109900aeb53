import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{OUTCOME_COLOURS,WIDEST_COLUMN,overview,painter}from"./chunk-K2DGFTWU.js";import{MEANINGS,acrossSentence,causeSentence,detailsOf,differencesOf,failureOf,groupTitle,groupsOf,namesOf,plainReachSentences,
readingSentence,remarksOn,settingsEdit,unsettledAdvice,verdictOf}from"./chunk-E7E627DH.js";import{driftLines,driftedIn,nameList,placeText}from"./chunk-LSZDL53S.js";import{OUTCOMES,allOf,changedReadings,
findingsOf,noticedAcross,sharedNotes,slowerAcross}from"./chunk-CB2SOXCC.js";import{duration}from"./chunk-QPTSBMPX.js";import{linesOf,oneLine}from"./chunk-HQ6PUYLS.js";var STATUSES={passed:["green","Passed"],failed:["red","Failed"],nothing_to_compare:["green","Passed"],error:["red","Error"]};function renderText(result,{color}){let paint=painter(color),findings=findingsOf(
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
readingSentence).map(oneLine),...remarksOn(finding),...detailsOf(benchmark,detailed)]}function indented(texts){return texts.flatMap(linesOf).map(text=>`  ${text}`.trimEnd())}export{STATUSES,renderText,renderFailure,account,indented};
