import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{compare,list}from"./chunk-PINIXWNN.js";import"./chunk-A4YQI3DF.js";import"./chunk-OODQBA3Y.js";import"./chunk-WCP6T5CD.js";import"./chunk-JSDGI7RW.js";import"./chunk-ZF2FWUNH.js";
import"./chunk-JPC3DTKB.js";import"./chunk-FXOYS25I.js";import"./chunk-TLUYBAED.js";import"./chunk-PFUQKQQ2.js";import"./chunk-P3GROMT5.js";import"./chunk-DS2V523N.js";
import"./chunk-WN6CT266.js";import"./chunk-PUMJJKJ7.js";import"./chunk-D6Q4APRP.js";import"./chunk-I2TM6AI4.js";import"./chunk-5JE4WZ2H.js";import"./chunk-MTZURCU3.js";
import"./chunk-7PVHGFRR.js";export{compare,list};
