import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{renderHtml}from"./chunk-LTITWPCJ.js";import"./chunk-RUHABZWW.js";import"./chunk-TMB3TDBC.js";import"./chunk-IIPW3SKV.js";import"./chunk-IGCV4VYA.js";import"./chunk-7UZNQFUF.js";
import"./chunk-PQ3CSMYE.js";import"./chunk-DULPBXGI.js";import"./chunk-BWTFXVZD.js";import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";
import"./chunk-HQ6PUYLS.js";import"./chunk-7PVHGFRR.js";export{renderHtml};
