import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{mergeResults,readResults}from"./chunk-K4HIPCKC.js";import"./chunk-BBTHUC2Z.js";import{Outputs}from"./chunk-GYXY5RR7.js";import{announce}from"./chunk-XIXWPLBZ.js";import{
flagLabel}from"./chunk-UX5QVBF3.js";import"./chunk-6PAQUXV5.js";import{Given}from"./chunk-OMCXFCIG.js";import"./chunk-3ISSLUJW.js";import"./chunk-3OL77TDR.js";import"./chunk-MNNDUANA.js";
import"./chunk-NZIHJQY2.js";import"./chunk-NGN3D2RH.js";import"./chunk-V42ZOJXS.js";import"./chunk-XLLXCSEF.js";import"./chunk-EDA3AITK.js";import"./chunk-TLUYBAED.js";
import"./chunk-NAHEWHN6.js";import"./chunk-HKH2S3ZL.js";import"./chunk-3TFBMRNB.js";import"./chunk-BVW4FBYX.js";import"./chunk-MTZURCU3.js";import"./chunk-7PVHGFRR.js";async function report(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files);return await outputs.spare("a result to report",async(path,format)=>(await readResults([path])).some(({shard})=>shard!==
null||format==="markdown")),await announce(mergeResults(await readResults(files)),outputs)}export{report};
