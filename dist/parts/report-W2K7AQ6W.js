import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{renderHtml}from"./chunk-CTQSKLNT.js";import"./chunk-NLTOTVSD.js";import"./chunk-W456KYZ3.js";import"./chunk-ZUN2Z7D6.js";import"./chunk-IFFKXGJN.js";import"./chunk-3MVXZHZA.js";
import"./chunk-HONE4VGV.js";import"./chunk-4JSUNS45.js";import"./chunk-7UZNQFUF.js";import"./chunk-PQ3CSMYE.js";import"./chunk-EVGGG4JP.js";import"./chunk-BWTFXVZD.js";
import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-HQ6PUYLS.js";import"./chunk-7PVHGFRR.js";export{renderHtml};
