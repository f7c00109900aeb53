import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{readTrials,summarizeFiles}from"./chunk-PIEMDHML.js";import"./chunk-LXRUHFY7.js";import"./chunk-6DN4A5UJ.js";import{Outputs}from"./chunk-2E6CGN6I.js";import{flagLabel}from"./chunk-MTF5DDGF.js";
import{Given}from"./chunk-B6IF777Z.js";import"./chunk-AOMDFTKG.js";import"./chunk-JM6FNZ5D.js";import{renderTrials}from"./chunk-XPY7SP6U.js";import{redact}from"./chunk-ZDW6I6X3.js";
import"./chunk-ZDXZNT3Z.js";import"./chunk-HONE4VGV.js";import"./chunk-QPTSBMPX.js";import{share}from"./chunk-BJYCIJNC.js";import"./chunk-TLUYBAED.js";import"./chunk-GPLFXDVG.js";
import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";import"./chunk-5LXLIHVQ.js";
import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";async function summarize(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files);await outputs.spare("a trial file",async path=>(await readTrials([path])).length>0);let threshold=new Given(
flags,flagLabel,process.env).one("cov-threshold",share),groups=redact(await summarizeFiles(files,threshold),process.env),markdown=renderTrials(groups);return await outputs.deliver({data:groups,markdown:()=>markdown,
text:()=>markdown}),0}export{summarize};
