import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{renderHtml}from"./chunk-PXX2GTII.js";import{html}from"./chunk-Y3DLCSRZ.js";import{account,indented}from"./chunk-QD6HLHIY.js";import{painter}from"./chunk-K2DGFTWU.js";import{
acrossSentence,plainReachSentences,verdictOf}from"./chunk-E7E627DH.js";import{driftLines,driftedIn}from"./chunk-LSZDL53S.js";import{allOf,findingsOf,slowerAcross}from"./chunk-CB2SOXCC.js";
import{STATE,stateFolder}from"./chunk-QEVR4ICP.js";import{linesOf,oneLine}from"./chunk-HQ6PUYLS.js";import{messageOf}from"./chunk-MTZURCU3.js";import{digest}from"./chunk-5LXLIHVQ.js";import{mkdirSync,writeFileSync}from"node:fs";import{join}from"node:path";var BY_OUTCOME={regressed:"failure",error:"error",broken:"skipped",dropped:"skipped",skipped:"skipped",unsettled:"skipped"},BY_STATUS={passed:"system-out",failed:"failure",error:"error",nothing_to_compare:"\
skipped"};function renderJunit(result){let findings=findingsOf(result),across=slowerAcross(result).map(entry=>acrossSentence(...entry)),lines=[verdictOf(result,findings),result.message??[],across,driftedIn(
result).flatMap(({name,drift})=>[`drifted: ${oneLine(name)}`,...indented(driftLines(drift))]),plainReachSentences(result),result.warnings],cases=[{name:"The comparison as a whole",element:BY_STATUS[result.
status],lines:lines.flat()},...allOf(findings).map(caseOf)],count=kind=>cases.filter(({element})=>element===kind).length,counts=html`tests="${cases.length}" failures="${count("failure")}" errors="${count(
"error")}" skipped="${count("skipped")}"`;return`<?xml version="1.0" encoding="UTF-8"?>
<testsuites>${html`<testsuite name="Duel" ${counts} time="${result.seconds}">${cases.map(render)}</testsuite>`.source.replace(/[\ufffe\uffff]/g,"\uFFFD")}</testsuites>
`}function caseOf(finding){let{name,file}=finding.benchmark;return{name,file,element:BY_OUTCOME[finding.outcome]??"system-out",lines:account([finding],painter(!1))}}function render({name,file,element,
lines}){let text=lines.flatMap(linesOf).join(`
`),inner=(text!==""||element!=="system-out")&&html`<${element}>${text}</${element}>`;return html`<testcase classname="${oneLine(file??"Duel")}" name="${oneLine(name)}">${inner}</testcase>`}var REPORTS=`${STATE}/reports`,LONGEST_STEM=100;function writeArtifacts(step,result){let{workspace,links}=step.job,path=`${REPORTS}/${stemOf(step,result)}`;try{return stateFolder(workspace),mkdirSync(
join(workspace,REPORTS),{recursive:!0}),writeFileSync(join(workspace,`${path}.json`),`${JSON.stringify(result,null,2)}
`),result.shard?void 0:(writeFileSync(join(workspace,`${path}.xml`),renderJunit(result)),writeFileSync(join(workspace,`${path}.html`),renderHtml(result,links)),links.run&&`${links.run}/artifacts/file/${path}\
.html`)}catch(error){step.warn(`The reports could not be written to ${REPORTS}: ${messageOf(error)}`);return}}function stemOf({job,selection,commentKey},{shard}){let whole=[job.name||"duel",...selection,
commentKey,shard?.index].filter(Boolean).join(" "),stem=(whole.match(/\w+/g)??[]).join("-").slice(0,LONGEST_STEM);return stem===whole?stem:`${stem}-${digest(whole).slice(0,6)}`}export{REPORTS,writeArtifacts};
