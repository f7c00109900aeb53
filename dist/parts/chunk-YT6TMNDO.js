import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{gistOf}from"./chunk-MNNDUANA.js";import{amount,figure,percent}from"./chunk-DULPBXGI.js";import{clip,linesOf,oneLine,sorted,spreadOf}from"./chunk-2LSCV7JC.js";function defaultStringLength(value){return value.length}function markdownTable(table2,options){let settings=options||{},align=(settings.align||[]).concat(),stringLength=settings.stringLength||defaultStringLength,
alignments=[],cellMatrix=[],sizeMatrix=[],longestCellByColumn=[],mostCellsPerRow=0,rowIndex=-1;for(;++rowIndex<table2.length;){let row2=[],sizes2=[],columnIndex2=-1;for(table2[rowIndex].length>mostCellsPerRow&&
(mostCellsPerRow=table2[rowIndex].length);++columnIndex2<table2[rowIndex].length;){let cell=serialize(table2[rowIndex][columnIndex2]);if(settings.alignDelimiters!==!1){let size=stringLength(cell);sizes2[columnIndex2]=
size,(longestCellByColumn[columnIndex2]===void 0||size>longestCellByColumn[columnIndex2])&&(longestCellByColumn[columnIndex2]=size)}row2.push(cell)}cellMatrix[rowIndex]=row2,sizeMatrix[rowIndex]=sizes2}
let columnIndex=-1;if(typeof align=="object"&&"length"in align)for(;++columnIndex<mostCellsPerRow;)alignments[columnIndex]=toAlignment(align[columnIndex]);else{let code2=toAlignment(align);for(;++columnIndex<
mostCellsPerRow;)alignments[columnIndex]=code2}columnIndex=-1;let row=[],sizes=[];for(;++columnIndex<mostCellsPerRow;){let code2=alignments[columnIndex],before="",after="";code2===99?(before=":",after=
":"):code2===108?before=":":code2===114&&(after=":");let size=settings.alignDelimiters===!1?1:Math.max(1,longestCellByColumn[columnIndex]-before.length-after.length),cell=before+"-".repeat(size)+after;
settings.alignDelimiters!==!1&&(size=before.length+size+after.length,size>longestCellByColumn[columnIndex]&&(longestCellByColumn[columnIndex]=size),sizes[columnIndex]=size),row[columnIndex]=cell}cellMatrix.
splice(1,0,row),sizeMatrix.splice(1,0,sizes),rowIndex=-1;let lines=[];for(;++rowIndex<cellMatrix.length;){let row2=cellMatrix[rowIndex],sizes2=sizeMatrix[rowIndex],cellsInRow=settings.fillRows===!1?Math.
max(1,cellMatrix[rowIndex===1?0:rowIndex].length):mostCellsPerRow;columnIndex=-1;let line=[];for(;++columnIndex<cellsInRow;){let cell=row2[columnIndex]||"",before="",after="";if(settings.alignDelimiters!==
!1){let size=longestCellByColumn[columnIndex]-(sizes2[columnIndex]||0),code2=alignments[columnIndex];if(code2===114)before=" ".repeat(size);else if(code2===99){let half=size/2;size%2?(before=" ".repeat(
half+.5),after=" ".repeat(half-.5)):(before=" ".repeat(half),after=before)}else after=" ".repeat(size)}settings.delimiterStart!==!1&&!columnIndex&&line.push("|"),settings.padding!==!1&&!(settings.alignDelimiters===
!1&&cell==="")&&(settings.delimiterStart!==!1||columnIndex)&&line.push(" "),settings.alignDelimiters!==!1&&line.push(before),line.push(cell),settings.alignDelimiters!==!1&&line.push(after),settings.padding!==
!1&&line.push(" "),(settings.delimiterEnd!==!1||columnIndex!==cellsInRow-1)&&line.push("|")}lines.push(settings.delimiterEnd===!1?line.join("").replace(/ +$/,""):line.join(""))}return lines.join(`
`)}function serialize(value){return value==null?"":String(value)}function toAlignment(value){let code2=typeof value=="string"?value.codePointAt(0):0;return code2===67||code2===99?99:code2===76||code2===
108?108:code2===82||code2===114?114:0}var LONGEST_NAME=300,LONGEST_SENTENCE=1500,LONGEST_BLOCK=6e3,PUNCTUATION=/[!-/:-@[-`{-~]/g,LIVE=/[@$]|#\d|gh-\d|:\/\/|www\.|:[\w+-]+:/i,QUOTED=/(?<=^|[ (])`([^`]+)`(?=$|[ .,;:)])/;function entity(character){
return`&#${character.charCodeAt(0)};`}function fenceFor(text,shortest){let longest=(text.match(/`+/g)??[]).reduce((most,run)=>Math.max(most,run.length),0);return"`".repeat(Math.max(shortest,longest+1))}
function htmlCode(text){return`<code>${oneLine(clip(text,LONGEST_NAME)).replace(PUNCTUATION,entity)}</code>`}function code(text){if(text.includes("|")||text.trim()==="")return htmlCode(text);let shown=oneLine(
clip(text,LONGEST_NAME)),fence=fenceFor(shown,1),padding=/^[ `]|[ `]$/.test(shown)?" ":"";return fence+padding+shown+padding+fence}function word(text){return LIVE.test(text)?htmlCode(text):text.replace(
/[\\`*_[\]<>&~#]/g,"\\$&").replaceAll("|",entity)}function prose(text){return linesOf(clip(text,LONGEST_SENTENCE)).join(" ").trim().split(QUOTED).map((part,index)=>index%2===1?code(part):part.replace(
/\S+/g,word)).join("").replace(/^(\d*)([-+=.:)])(?!\d)/,"$1\\$2")}function block(text,language="text",most=LONGEST_BLOCK){let shown=linesOf(clip(text,most)).join(`
`),fence=fenceFor(shown,3);return`${fence}${language}
${shown}
${fence}`}function table(rows,align){return markdownTable(rows,{align:[...align],alignDelimiters:!1})}function paragraphs(...blocks){return blocks.filter(Boolean).join(`

`)}var DEFAULT_COV_THRESHOLD=.05;function summarize(rows,threshold){let summary=new Summary;for(let row of rows)summary.add(row);return summary.groups(threshold)}var Summary=class{tallies=new Map;add(row){
let key=`${row.concurrency} ${row.framework.length} ${row.framework}${row.benchmark}`,tally=this.tallies.get(key);tally||(tally=new Tally(row),this.tallies.set(key,tally)),tally.add(row)}groups(threshold=DEFAULT_COV_THRESHOLD){
return Array.from(this.tallies.values(),tally=>tally.group(threshold)).sort((a,b)=>byText(a.benchmark,b.benchmark)||byText(a.framework,b.framework)||a.concurrency-b.concurrency)}},Tally=class{constructor(first){
this.first=first}first;versions=new Set;runtimes=new Set;throughput=[];p50=[];p95=[];p99=[];errors=0;add(row){this.versions.add(row.framework_version),this.runtimes.add(row.runtime),this.throughput.push(
row.requests_per_second),this.p50.push(row.latency_ms.p50),this.p95.push(row.latency_ms.p95),this.p99.push(row.latency_ms.p99),this.errors+=row.errors??0}group(threshold){let throughput=spread(this.throughput);
return{framework:this.first.framework,framework_version:joined(this.versions),runtime:joined(this.runtimes),benchmark:this.first.benchmark,concurrency:this.first.concurrency,trials:this.throughput.length,
requests_per_second:throughput,latency_p50_ms:spread(this.p50),latency_p95_ms:spread(this.p95),latency_p99_ms:spread(this.p99),errors:this.errors,cov_threshold:threshold,high_variance:throughput.cov>threshold}}};
function spread(values){return spreadOf([...sorted(values)])}function joined(labels){let given=[...labels].flatMap(label=>label?.normalize()||[]).sort();return[...new Map(given.map(label=>[gistOf(label),
label])).values()].join(", ")||null}function byText(a,b){return a<b?-1:+(a>b)}var CAVEATS=`> **Before you read the numbers**
>
> - The load is closed-loop: each connection waits for its answer before it asks again. A stall therefore delays the requests that would have met it (coordinated omission), which understates tail late\
ncy.
> - The load generator shares the host with the server. They compete for its cores, and no network is measured.`,HEADINGS=["Framework","Concurrency","Trials","Median requests/s","CoV","p50 (ms)","p95 \
(ms)","p99 (ms)","Errors"];function renderTrials(groups){let{items,frame}=trialTables(groups);return frame(items)}function trialTables(groups){let tables=new Map;for(let group of groups){let rows=tables.
get(group.benchmark)??[HEADINGS];rows.push(cells(group)),tables.set(group.benchmark,rows)}return{items:Array.from(tables,([name,rows])=>paragraphs(`### ${code(name)}`,table(rows,"lrrrrrrrr"))),frame:kept=>paragraphs(
CAVEATS,kept.join(`

`),legend(groups))}}function cells(group){let{requests_per_second:throughput}=group;return[code(group.framework),amount(group.concurrency),amount(group.trials),figure(throughput.median),percent(throughput.
cov)+(group.high_variance?" \u26A0":""),figure(group.latency_p50_ms.median),figure(group.latency_p95_ms.median),figure(group.latency_p99_ms.median),amount(group.errors)]}function legend(groups){let flagged=groups.
find(group=>group.high_variance);return`Throughput and latencies are medians over trials. CoV is the standard deviation of throughput over its mean.${flagged?` \u26A0 marks one above ${percent(flagged.
cov_threshold)}.`:""}`}export{code,prose,block,table,paragraphs,summarize,Summary,renderTrials,trialTables};
