import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{readTrials,summarizeFiles}from"./chunk-OQEV2OUD.js";import"./chunk-KCY66RXT.js";import"./chunk-BBTHUC2Z.js";import{Outputs}from"./chunk-GYXY5RR7.js";import{flagLabel}from"./chunk-UX5QVBF3.js";
import{Given,redact}from"./chunk-OMCXFCIG.js";import{renderTrials}from"./chunk-3OL77TDR.js";import"./chunk-MNNDUANA.js";import"./chunk-XLLXCSEF.js";import{share}from"./chunk-EDA3AITK.js";
import"./chunk-TLUYBAED.js";import"./chunk-NAHEWHN6.js";import"./chunk-HKH2S3ZL.js";import"./chunk-3TFBMRNB.js";import"./chunk-BVW4FBYX.js";import"./chunk-MTZURCU3.js";
import"./chunk-7PVHGFRR.js";async function summarize(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files);await outputs.spare("a trial file",async path=>(await readTrials([path])).length>0);let threshold=new Given(
flags,flagLabel,process.env).one("cov-threshold",share),groups=redact(await summarizeFiles(files,threshold),process.env),markdown=renderTrials(groups);return await outputs.deliver({data:groups,markdown:()=>markdown,
text:()=>markdown}),0}export{summarize};
