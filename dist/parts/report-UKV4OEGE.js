import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{mergeResults,readResults}from"./chunk-MMIKZ2NA.js";import"./chunk-DXWQ3MIX.js";import{Outputs}from"./chunk-FYS5U5YL.js";import{announce}from"./chunk-XKY7TIAK.js";import{
flagLabel}from"./chunk-QTQANDQ2.js";import{Given}from"./chunk-WK624N5A.js";import"./chunk-KPFO776J.js";import"./chunk-RRKJ6E2F.js";import"./chunk-JMV5UP22.js";import"./chunk-NBUS4HWR.js";
import"./chunk-VUWJWBSL.js";import"./chunk-NAHEWHN6.js";import"./chunk-JSDGI7RW.js";import"./chunk-ZF2FWUNH.js";import"./chunk-FXOYS25I.js";import"./chunk-TLUYBAED.js";
import"./chunk-P3GROMT5.js";import"./chunk-PUMJJKJ7.js";import"./chunk-D6Q4APRP.js";import"./chunk-MTZURCU3.js";import"./chunk-7PVHGFRR.js";async function report(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files);return await announce(mergeResults(await readResults(files)),outputs)}export{report};
