import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{mergeResults,readResults}from"./chunk-FJI5DWAE.js";import"./chunk-EFOL54HP.js";import{Outputs}from"./chunk-KAZ2DSKO.js";import{announce}from"./chunk-7UIZSPP2.js";import{
flagLabel}from"./chunk-2AZ2QSU6.js";import{Given}from"./chunk-GBUM5ELJ.js";import"./chunk-AYO2YZM2.js";import"./chunk-RM7335TO.js";import"./chunk-IJSANZOZ.js";import"./chunk-JXDASMFB.js";
import"./chunk-KQE6LG3F.js";import"./chunk-NAHEWHN6.js";import"./chunk-JSDGI7RW.js";import"./chunk-ZF2FWUNH.js";import"./chunk-HGCR3ELK.js";import"./chunk-TLUYBAED.js";
import"./chunk-P3GROMT5.js";import"./chunk-D6Q4APRP.js";import"./chunk-PUMJJKJ7.js";import"./chunk-MTZURCU3.js";import"./chunk-7PVHGFRR.js";async function report(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files);return await announce(mergeResults(await readResults(files)),outputs)}export{report};
