import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{readTrials,summarizeFiles}from"./chunk-3VQAGFT2.js";import"./chunk-RAEHAUGU.js";import"./chunk-VNCPR2SC.js";import{Outputs}from"./chunk-55RVFMST.js";import{flagLabel}from"./chunk-SONJLEG6.js";
import{Given}from"./chunk-7RUF3ED3.js";import{renderTrials}from"./chunk-JOJJYIBS.js";import{redact}from"./chunk-3LADNXW5.js";import"./chunk-ZDXZNT3Z.js";import"./chunk-IIPW3SKV.js";
import"./chunk-DULPBXGI.js";import{share}from"./chunk-62P3Y7BK.js";import"./chunk-TLUYBAED.js";import"./chunk-JMBVDSPV.js";import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";
import"./chunk-MHZVWKEK.js";import"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";async function summarize(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files);await outputs.spare("a trial file",async path=>(await readTrials([path])).length>0);let threshold=new Given(
flags,flagLabel,process.env).one("cov-threshold",share),groups=redact(await summarizeFiles(files,threshold),process.env),markdown=renderTrials(groups);return await outputs.deliver({data:groups,markdown:()=>markdown,
text:()=>markdown}),0}export{summarize};
