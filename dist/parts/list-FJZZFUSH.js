import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{listBenchmarks,listSides}from"./chunk-SJ6ZKHZC.js";import"./chunk-6ZC65FVX.js";import"./chunk-6PAL3G5T.js";import"./chunk-5I6C4MEN.js";import"./chunk-GPLFXDVG.js";
import"./chunk-G4HWTMBA.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-7E26I3TS.js";import"./chunk-WA75CBOY.js";import"./chunk-U4PWPUK6.js";
import"./chunk-MHZVWKEK.js";import"./chunk-33J22XUT.js";import"./chunk-AYY3HEGN.js";import"./chunk-UHNYP7HG.js";import"./chunk-HGXCJFR2.js";import"./chunk-QEVR4ICP.js";
import"./chunk-HIUQG33Q.js";import"./chunk-2UHWUQHC.js";import"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";import"./chunk-5LXLIHVQ.js";import"./chunk-COHLVN6P.js";
import"./chunk-7PVHGFRR.js";export{listBenchmarks,listSides};
