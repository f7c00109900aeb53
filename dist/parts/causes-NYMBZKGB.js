import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{findCauses,findStatements,foreignFolders}from"./chunk-2ZWHBQKR.js";import"./chunk-M73VIBK3.js";import"./chunk-PQ3CSMYE.js";import"./chunk-QPTSBMPX.js";import"./chunk-BFH2N3VS.js";
import"./chunk-BJYCIJNC.js";import"./chunk-TLUYBAED.js";import"./chunk-RENAKRA2.js";import"./chunk-5USOWMNY.js";import"./chunk-G4HWTMBA.js";import"./chunk-R7NFRQGH.js";
import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-QEVR4ICP.js";import"./chunk-HIUQG33Q.js";import"./chunk-2UHWUQHC.js";
import"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";import"./chunk-5LXLIHVQ.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";export{findCauses,findStatements,foreignFolders};
