import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{renderHtml}from"./chunk-UJ6FSPQA.js";import"./chunk-W6TXQO4R.js";import"./chunk-D4ORB7AJ.js";import"./chunk-ZVUSD4ZY.js";import"./chunk-2VWBET6B.js";import"./chunk-VILGHE5E.js";
import"./chunk-HONE4VGV.js";import"./chunk-SUCBMZHP.js";import"./chunk-7UZNQFUF.js";import"./chunk-PQ3CSMYE.js";import"./chunk-ILHQVKER.js";import"./chunk-BWTFXVZD.js";
import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-HQ6PUYLS.js";import"./chunk-7PVHGFRR.js";export{renderHtml};
