import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{code,paragraphs,table}from"./chunk-GW6NPHZ7.js";import{amount,figure,percent}from"./chunk-NAHEWHN6.js";var CAVEATS=`> **Before you read the numbers**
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
cov_threshold)}.`:""}`}import{randomUUID}from"node:crypto";function withoutCommands(text){if(!/::|##\[/.test(text))return text;let token=randomUUID();return`::stop-commands::${token}
${text}
::${token}::`}export{withoutCommands,renderTrials,trialTables};
