import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{compare,list}from"./chunk-NU47T6XL.js";import"./chunk-A4YQI3DF.js";import"./chunk-WTPISIPN.js";import"./chunk-WCP6T5CD.js";import"./chunk-KZF55FJ6.js";import"./chunk-ZF2FWUNH.js";
import"./chunk-JPC3DTKB.js";import"./chunk-FXOYS25I.js";import"./chunk-TLUYBAED.js";import"./chunk-GTCYLQAH.js";import"./chunk-P3GROMT5.js";import"./chunk-ZW7OXMLT.js";
import"./chunk-BLVW4U3Z.js";import"./chunk-PUMJJKJ7.js";import"./chunk-D6Q4APRP.js";import"./chunk-U2WJCNGR.js";import"./chunk-5JE4WZ2H.js";import"./chunk-MTZURCU3.js";
import"./chunk-7PVHGFRR.js";export{compare,list};
