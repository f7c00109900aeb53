import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{renderHtml}from"./chunk-PXX2GTII.js";import"./chunk-Y3DLCSRZ.js";import{info,setOutput,warning}from"./chunk-ZSQKLUD2.js";import"./chunk-QD6HLHIY.js";import"./chunk-K2DGFTWU.js";
import"./chunk-E7E627DH.js";import"./chunk-LSZDL53S.js";import"./chunk-HONE4VGV.js";import"./chunk-CB2SOXCC.js";import"./chunk-7UZNQFUF.js";import"./chunk-PQ3CSMYE.js";
import"./chunk-QPTSBMPX.js";import"./chunk-BWTFXVZD.js";import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-HQ6PUYLS.js";
import{messageOf}from"./chunk-MTZURCU3.js";import"./chunk-7PVHGFRR.js";import{writeFileSync}from"node:fs";import{basename,join}from"node:path";import{setTimeout as sleep}from"node:timers/promises";var UPLOAD_SECONDS=20,HAS_ARTIFACTS=/^github\.com$|\.(ghe\.com|localhost)$/;async function publishHtml(job,result,folder){let file=join(folder,`report-of-${basename(folder)}.html`);try{if(writeFileSync(
file,renderHtml(result,job.links)),setOutput("html-file",file),!process.env.ACTIONS_RESULTS_URL||!HAS_ARTIFACTS.test(new URL(job.server).hostname))return;let{default:artifacts}=await import("./artifact-IT73VQPV.js"),
uploading=artifacts.uploadArtifact(basename(file),[file],folder,{skipArchive:!0}),{id}=await Promise.race([uploading,giveUp()]),url=`${job.links.repository}/actions/runs/${process.env.GITHUB_RUN_ID}/a\
rtifacts/${id}`;return setOutput("html-url",url),info(`The HTML report: ${url}`),url}catch(error){warning(`The HTML report was not uploaded: ${messageOf(error)}
Set \`html: false\` to do without it.`);return}}async function giveUp(){throw await sleep(UPLOAD_SECONDS*1e3,void 0,{ref:!1}),new Error(`The artifact service did not take it within ${UPLOAD_SECONDS} s\
econds.`)}export{publishHtml};
