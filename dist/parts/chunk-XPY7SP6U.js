import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{code,paragraphs,table}from"./chunk-HONE4VGV.js";import{amount,figure,percent}from"./chunk-QPTSBMPX.js";import{gistOf}from"./chunk-GPLFXDVG.js";import{sorted,spreadOf}from"./chunk-U4PWPUK6.js";var DEFAULT_COV_THRESHOLD=.05;function summarize(rows,threshold){let summary=new Summary;for(let row of rows)summary.add(row);return summary.groups(threshold)}var Summary=class{tallies=new Map;add(row){
let key=`${row.concurrency} ${row.framework.length} ${row.framework}${row.benchmark}`,tally=this.tallies.get(key);tally||(tally=new Tally(row),this.tallies.set(key,tally)),tally.add(row)}groups(threshold=DEFAULT_COV_THRESHOLD){
return Array.from(this.tallies.values(),tally=>tally.group(threshold)).sort((a,b)=>byText(a.benchmark,b.benchmark)||byText(a.framework,b.framework)||(a.concurrency??0)-(b.concurrency??0))}},Tally=class{constructor(first){
this.first=first}first;versions=new Set;runtimes=new Set;throughput=[];p50=[];p95=[];p99=[];errors=0;add(row){this.versions.add(row.framework_version),this.runtimes.add(row.runtime),this.throughput.push(
row.requests_per_second),this.p50.push(row.latency_ms.p50),this.p95.push(row.latency_ms.p95),this.p99.push(row.latency_ms.p99),this.errors+=row.errors??0}group(threshold){let throughput=spread(this.throughput);
return{framework:this.first.framework,framework_version:joined(this.versions),runtime:joined(this.runtimes),benchmark:this.first.benchmark,concurrency:this.first.concurrency,trials:this.throughput.length,
requests_per_second:throughput,latency_p50_ms:spreadOfKnown(this.p50),latency_p95_ms:spreadOfKnown(this.p95),latency_p99_ms:spreadOfKnown(this.p99),errors:this.errors,cov_threshold:threshold,high_variance:throughput.
cov>threshold}}};function spread(values){return spreadOf([...sorted(values)])}function spreadOfKnown(values){let known=values.filter(value=>value!==null);return known.length>0?spread(known):null}function joined(labels){
let given=[...labels].flatMap(label=>label?.normalize()||[]).sort();return[...new Map(given.map(label=>[gistOf(label),label])).values()].join(", ")||null}function byText(a,b){return a<b?-1:+(a>b)}var CAVEATS=`> **Before you read the numbers**
>
> - The load is closed-loop: each connection waits for its answer before it asks again. A stall therefore delays the requests that would have met it (coordinated omission), which understates tail late\
ncy.
> - The load generator shares the host with the server. They compete for its cores, and no network is measured.`,UNREPORTED="\u2013",HEADINGS=["Framework","Concurrency","Trials","Median requests/s","C\
oV","p50 (ms)","p95 (ms)","p99 (ms)","Errors"];function renderTrials(groups){let{items,frame}=trialTables(groups);return frame(items)}function trialTables(groups){let tables=new Map;for(let group of groups){
let rows=tables.get(group.benchmark)??[HEADINGS];rows.push(cells(group)),tables.set(group.benchmark,rows)}return{items:Array.from(tables,([name,rows])=>paragraphs(`### ${code(name)}`,table(rows,"lrrrr\
rrrr"))),frame:kept=>paragraphs(CAVEATS,kept.join(`

`),legend(groups))}}function cells(group){let{requests_per_second:throughput}=group;return[code(group.framework),group.concurrency===null?UNREPORTED:amount(group.concurrency),amount(group.trials),figure(
throughput.median),percent(throughput.cov)+(group.high_variance?" \u26A0":""),...[group.latency_p50_ms,group.latency_p95_ms,group.latency_p99_ms].map(latency=>latency?figure(latency.median):UNREPORTED),
amount(group.errors)]}function legend(groups){let flagged=groups.find(group=>group.high_variance);return`Throughput and latencies are medians over trials. CoV is the standard deviation of throughput o\
ver its mean.${flagged?` \u26A0 marks one above ${percent(flagged.cov_threshold)}.`:""}`}export{summarize,Summary,renderTrials,trialTables};
