import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{listBenchmarks,listSides}from"./chunk-JG6LMC6D.js";import"./chunk-W57RZIWQ.js";import"./chunk-ZUITDV7X.js";import"./chunk-5I6C4MEN.js";import"./chunk-JMBVDSPV.js";
import"./chunk-G4HWTMBA.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-7E26I3TS.js";import"./chunk-WA75CBOY.js";import"./chunk-U4PWPUK6.js";
import"./chunk-MHZVWKEK.js";import"./chunk-UIBGBFGC.js";import"./chunk-AYY3HEGN.js";import"./chunk-UHNYP7HG.js";import"./chunk-AXUUMQ2N.js";import"./chunk-W4JO3DOQ.js";
import"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";import"./chunk-5JE4WZ2H.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";export{listBenchmarks,listSides};
