import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{mergeResults,readResults}from"./chunk-4Q7YYCRT.js";import"./chunk-LXRUHFY7.js";import"./chunk-Q4EZ3VFM.js";import"./chunk-5WMK2QK6.js";import"./chunk-Z4GHLOEM.js";
import{jobFor}from"./chunk-FCS3F47Y.js";import{FORMATS,Outputs}from"./chunk-2E6CGN6I.js";import{flagLabel}from"./chunk-MTF5DDGF.js";import{parseOptions}from"./chunk-PXRCAO3B.js";
import{Given}from"./chunk-B6IF777Z.js";import{announce}from"./chunk-B2DFRK4P.js";import"./chunk-AOMDFTKG.js";import"./chunk-JM6FNZ5D.js";import"./chunk-UO4O5DLM.js";import"./chunk-XPY7SP6U.js";
import"./chunk-TQEVG44M.js";import"./chunk-ZDW6I6X3.js";import"./chunk-ZDXZNT3Z.js";import"./chunk-QD6HLHIY.js";import"./chunk-K2DGFTWU.js";import"./chunk-E7E627DH.js";
import"./chunk-LSZDL53S.js";import"./chunk-HONE4VGV.js";import"./chunk-CB2SOXCC.js";import"./chunk-7UZNQFUF.js";import"./chunk-5EFV4J7C.js";import"./chunk-PQ3CSMYE.js";
import"./chunk-QPTSBMPX.js";import"./chunk-BJYCIJNC.js";import"./chunk-TLUYBAED.js";import"./chunk-BWTFXVZD.js";import"./chunk-6PAL3G5T.js";import"./chunk-GPLFXDVG.js";
import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-2UHWUQHC.js";import"./chunk-HQ6PUYLS.js";
import"./chunk-MTZURCU3.js";import"./chunk-5LXLIHVQ.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";async function report(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files,FORMATS);await outputs.spare("a result to report",async(path,format)=>(await readResults([path])).some(({
shard})=>shard!==null||format!=="json"));let reading=readResults(files),job=jobFor(".",process.env);if(job&&await areOf(job.sha,reading)){let{JobCommand}=await import("./gitlab-6HPLHYVI.js");return new JobCommand(
job,parseOptions({},flagLabel),outputs).report(reading)}return await announce(mergeResults(await reading),outputs)}async function areOf(commit,reading){return(await reading.catch(()=>[])).every(({candidate})=>(candidate.
commit??commit)===commit)}export{report};
