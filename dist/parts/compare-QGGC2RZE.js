import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{compare,list}from"./chunk-TRM46NWG.js";import"./chunk-A4YQI3DF.js";import"./chunk-JAVYUKMC.js";import"./chunk-WCP6T5CD.js";import"./chunk-NOEMDWXM.js";import"./chunk-ZF2FWUNH.js";
import"./chunk-JPC3DTKB.js";import"./chunk-FXOYS25I.js";import"./chunk-TLUYBAED.js";import"./chunk-QQEH5XKK.js";import"./chunk-P3GROMT5.js";import"./chunk-RMZIGKK7.js";
import"./chunk-GETMRGZJ.js";import"./chunk-PUMJJKJ7.js";import"./chunk-D6Q4APRP.js";import"./chunk-GTMXNVHU.js";import"./chunk-5JE4WZ2H.js";import"./chunk-MTZURCU3.js";
import"./chunk-7PVHGFRR.js";export{compare,list};
