import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{mergeResults,readResults}from"./chunk-C2QFGTEX.js";import"./chunk-RAEHAUGU.js";import"./chunk-Q4EZ3VFM.js";import"./chunk-G7UIBPWB.js";import"./chunk-QWMCL6BX.js";
import{FORMATS,Outputs}from"./chunk-55RVFMST.js";import{announce}from"./chunk-H56JOPDH.js";import{flagLabel}from"./chunk-SONJLEG6.js";import{Given}from"./chunk-7RUF3ED3.js";import"./chunk-ZSGHQCZG.js";
import"./chunk-JOJJYIBS.js";import"./chunk-3LADNXW5.js";import"./chunk-ZDXZNT3Z.js";import"./chunk-RUHABZWW.js";import"./chunk-TMB3TDBC.js";import"./chunk-IIPW3SKV.js";
import"./chunk-IGCV4VYA.js";import"./chunk-7UZNQFUF.js";import"./chunk-PQ3CSMYE.js";import"./chunk-DULPBXGI.js";import"./chunk-62P3Y7BK.js";import"./chunk-TLUYBAED.js";
import"./chunk-BWTFXVZD.js";import"./chunk-ZUITDV7X.js";import"./chunk-JMBVDSPV.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";
import"./chunk-MHZVWKEK.js";import"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";async function report(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files,FORMATS);return await outputs.spare("a result to report",async(path,format)=>(await readResults([path])).
some(({shard})=>shard!==null||format!=="json")),await announce(mergeResults(await readResults(files)),outputs)}export{report};
