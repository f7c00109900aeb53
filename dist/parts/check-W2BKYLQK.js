import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{check}from"./chunk-3575VWXR.js";import"./chunk-6I6VNNMX.js";import"./chunk-UJTKDTEO.js";import"./chunk-5LVISS3L.js";import"./chunk-5WMK2QK6.js";import"./chunk-GJGDSRCO.js";
import"./chunk-CUI7PY3R.js";import"./chunk-4QGSZIZR.js";import"./chunk-NAULMP3P.js";import"./chunk-ISWH6JXJ.js";import"./chunk-Z4GHLOEM.js";import{Outputs}from"./chunk-2E6CGN6I.js";
import{flagLabel}from"./chunk-MTF5DDGF.js";import{parseOptions}from"./chunk-PXRCAO3B.js";import{Given}from"./chunk-B6IF777Z.js";import{withFront}from"./chunk-L7ZCL4QR.js";import{
EXIT_STATUS}from"./chunk-B2DFRK4P.js";import{complain,complainOf,inColor}from"./chunk-AOMDFTKG.js";import"./chunk-NL7EBHOC.js";import"./chunk-JM6FNZ5D.js";import"./chunk-UO4O5DLM.js";
import"./chunk-XPY7SP6U.js";import"./chunk-TQEVG44M.js";import{redact}from"./chunk-ZDW6I6X3.js";import"./chunk-ZDXZNT3Z.js";import{indented}from"./chunk-QD6HLHIY.js";import{
LINE_WIDTH,painter}from"./chunk-K2DGFTWU.js";import{groupBy}from"./chunk-E7E627DH.js";import{placeText}from"./chunk-LSZDL53S.js";import{block}from"./chunk-HONE4VGV.js";import"./chunk-CB2SOXCC.js";
import"./chunk-7UZNQFUF.js";import"./chunk-5EFV4J7C.js";import"./chunk-M73VIBK3.js";import"./chunk-PQ3CSMYE.js";import{amount,bytes,counting,duration,figure,rounded,withoutDrift}from"./chunk-QPTSBMPX.js";
import"./chunk-BFH2N3VS.js";import"./chunk-BJYCIJNC.js";import"./chunk-TLUYBAED.js";import"./chunk-MCRDLF7I.js";import"./chunk-RENAKRA2.js";import"./chunk-LFZ4A3T6.js";
import"./chunk-5XZWOZMK.js";import"./chunk-5USOWMNY.js";import"./chunk-UHNR45QP.js";import"./chunk-ZL7MHTIG.js";import"./chunk-ZX7UHYZE.js";import"./chunk-X3YEDTLE.js";
import"./chunk-BWTFXVZD.js";import"./chunk-M7CI474U.js";import"./chunk-XE3SMTKR.js";import"./chunk-SJ6ZKHZC.js";import"./chunk-6ZC65FVX.js";import"./chunk-6PAL3G5T.js";
import"./chunk-5I6C4MEN.js";import"./chunk-GPLFXDVG.js";import"./chunk-G4HWTMBA.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-7E26I3TS.js";
import"./chunk-WA75CBOY.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-33J22XUT.js";import"./chunk-AYY3HEGN.js";import"./chunk-UHNYP7HG.js";
import"./chunk-HGXCJFR2.js";import"./chunk-QEVR4ICP.js";import"./chunk-HIUQG33Q.js";import"./chunk-2UHWUQHC.js";import{flowed,oneLine}from"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";
import"./chunk-5LXLIHVQ.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";function renderChecked({benchmarks,warnings,seconds},{color}){let paint=painter(color),failed=benchmarks.filter(({error})=>error!==null),ran=benchmarks.filter(({error})=>error===null),errors=failed.length>
0?`, ${paint("red",counting(failed.length,"error"))}`:"";return[ran.flatMap(benchmark=>figuresOf(benchmark,paint)),warnings.flatMap(warning=>[paint("yellow","Warning:"),...indented([warning])]),...groupBy(
failed,({error})=>error??"").map(group=>[...group.map(benchmark=>`${paint("red","error:")} ${titleOf(benchmark,paint)}`),...indented([group[0].error??""])]),[`${counting(ran.length,"benchmark")} ran${errors}\
, ${duration(seconds*1e9)}. Nothing was compared.`]].flatMap(lines=>lines.length>0?lines.join(`
`):[]).join(`

`)}function titleOf(benchmark,paint){let place=benchmark.file===null?"":paint("dim",` (${oneLine(placeText(benchmark))})`);return paint("bold",oneLine(benchmark.name))+place}function figuresOf(benchmark,paint){
let{first_call,measures,notes}=benchmark,shown=measures.filter(({name,value})=>value!==0||name==="allocations"),phrases=kind=>shown.filter(it=>it.kind===kind).map(phraseOf),lines=[[...phrases("ratio"),
...first_call===null?[]:[`first call ${duration(first_call)}`]],phrases("counted")].flatMap(some=>flowed(some.map(oneLine),LINE_WIDTH));return[titleOf(benchmark,paint),...indented([...outcomeOf(benchmark).
map(oneLine),...lines,...notes])]}function outcomeOf({response,outcome}){if(!response)return outcome?[outcome]:[];let redirect=response.redirect===null?"":`, redirect to ${response.redirect}`;return[`\
status ${response.status}${redirect}, ${bytes(response.bytes)}`]}function phraseOf({name,kind,value,unit}){return name==="peak_memory"?`${name} ${bytes(value)}`:kind==="counted"?`${name} ${amount(rounded(
withoutDrift(value)))}`:`${name} ${unit==="ns"?duration(value):figure(value)}`}async function checkCommand(flags){let outputs=new Outputs(new Given(flags,flagLabel,process.env));outputs.claim();let options=parseOptions(flags,flagLabel),checked=redact(await withFront(front=>check(
options,front),complainOf),process.env),{message,benchmarks}=checked,text=color=>message&&benchmarks.length===0?"":renderChecked(checked,{color});try{await outputs.deliver({data:checked,markdown:()=>block(
`${text(!1)}

${message??""}`.trim(),"text",Number.POSITIVE_INFINITY),text:()=>text(inColor(process.stdout))})}finally{message&&await complain(message)}return EXIT_STATUS[checked.status]}export{checkCommand};
