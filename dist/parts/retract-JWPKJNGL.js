import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{Step,linksOf,renderComment}from"./chunk-SRYFCCNF.js";import{writeComment}from"./chunk-PAA5WCD3.js";import"./chunk-AQI6FEEJ.js";import"./chunk-NAVD6ZKA.js";import"./chunk-4Q7TMLMU.js";
import"./chunk-FHJLP5CH.js";import"./chunk-GW6NPHZ7.js";import"./chunk-SAS2SEDY.js";import{getInput}from"./chunk-DOH3YM5L.js";import"./chunk-TSRKYAHP.js";import"./chunk-NAHEWHN6.js";
import{stoppedResult}from"./chunk-R7CUXLT5.js";import"./chunk-TLUYBAED.js";import"./chunk-P3GROMT5.js";import"./chunk-D6Q4APRP.js";import"./chunk-PUMJJKJ7.js";import"./chunk-5JE4WZ2H.js";
import{CannotCompare}from"./chunk-MTZURCU3.js";import"./chunk-7PVHGFRR.js";var UNFINISHED="The run was cancelled or crashed before it reached a verdict. Its log may say why.";async function retractUnfinished(){if(getInput("comment").toLowerCase()==="never")return;let step=new Step;
await writeComment(step,renderComment(stoppedResult(new CannotCompare(UNFINISHED)),linksOf(step.job)),"retract")}export{retractUnfinished};
