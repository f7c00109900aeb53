import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{compare,list}from"./chunk-VX7L2HWM.js";import"./chunk-A4YQI3DF.js";import"./chunk-6RWVW7Y3.js";import"./chunk-4GHG6T47.js";import"./chunk-JSDGI7RW.js";import"./chunk-ZF2FWUNH.js";
import"./chunk-JPC3DTKB.js";import"./chunk-HGCR3ELK.js";import"./chunk-TLUYBAED.js";import"./chunk-SZO45SUS.js";import"./chunk-P3GROMT5.js";import"./chunk-IJTTC27W.js";
import"./chunk-AIGYLJ2G.js";import"./chunk-D6Q4APRP.js";import"./chunk-PUMJJKJ7.js";import"./chunk-IGRAUKT6.js";import"./chunk-5JE4WZ2H.js";import"./chunk-MTZURCU3.js";
import"./chunk-7PVHGFRR.js";export{compare,list};
