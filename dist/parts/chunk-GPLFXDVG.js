import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{int,literal,number,object,string,union}from"./chunk-COHLVN6P.js";var name=string({error:"text"}).trim().min(1,"a name"),label=union([string().trim(),number().transform(String)],{error:"text"}).nullish(),amount=number({error:"a number"}).nonnegative("a number of 0 o\
r more").max(1e18,"at most 1e18"),count=int({error:"a whole number"}).nonnegative("a whole number of 0 or more"),trialRow=object({schema_version:literal(1,"1").nullish(),framework:name,framework_version:label,
runtime:label,runtime_version:label,database:label,benchmark:name,concurrency:int({error:"a whole number"}).positive("a whole number of 1 or more"),trial:count.nullish(),requests_per_second:amount,latency_ms:object(
{p50:amount,p95:amount,p99:amount},{error:"an object with p50, p95 and p99"}),errors:count.nullish(),duration_seconds:amount.nullish(),requests:count.nullish(),cpu_percent:amount.nullish(),rss_bytes:amount.
nullish()},{error:"an object"}),anyTrial=trialRow.extend({concurrency:trialRow.shape.concurrency.nullable(),latency_ms:object({p50:amount.nullable(),p95:amount.nullable(),p99:amount.nullable()})}),TOOLS_ADVICE="\
Duel also reads what these write: wrk --latency, k6 run --summary-export, oha --output-format json, autocannon --json and hyperfine --export-json.";function gistOf(name2){return name2.normalize("NFKC").
toLowerCase().replace(/\s|\.$/g,"")}export{amount,count,trialRow,anyTrial,TOOLS_ADVICE,gistOf};
