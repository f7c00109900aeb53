import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{compare,list}from"./chunk-GCNLG5QU.js";import"./chunk-A4YQI3DF.js";import"./chunk-UROSUIKL.js";import"./chunk-TRDZCGZS.js";import"./chunk-4DJHRFAR.js";import"./chunk-ZF2FWUNH.js";
import"./chunk-JPC3DTKB.js";import"./chunk-R7CUXLT5.js";import"./chunk-TLUYBAED.js";import"./chunk-KCQYAGXO.js";import"./chunk-P3GROMT5.js";import"./chunk-I7J3BGQ2.js";
import"./chunk-47E65SZL.js";import"./chunk-D6Q4APRP.js";import"./chunk-PUMJJKJ7.js";import"./chunk-QTURZ3RI.js";import"./chunk-5JE4WZ2H.js";import"./chunk-MTZURCU3.js";
import"./chunk-7PVHGFRR.js";export{compare,list};
