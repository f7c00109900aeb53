import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{renderHtml}from"./chunk-PXX2GTII.js";import"./chunk-Y3DLCSRZ.js";import"./chunk-QD6HLHIY.js";import"./chunk-K2DGFTWU.js";import"./chunk-E7E627DH.js";import"./chunk-LSZDL53S.js";
import"./chunk-HONE4VGV.js";import"./chunk-CB2SOXCC.js";import"./chunk-7UZNQFUF.js";import"./chunk-PQ3CSMYE.js";import"./chunk-QPTSBMPX.js";import"./chunk-BWTFXVZD.js";
import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-HQ6PUYLS.js";import"./chunk-7PVHGFRR.js";export{renderHtml};
