import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{findCauses,findStatements,foreignFolders}from"./chunk-7X3LH5CZ.js";import"./chunk-JI6MI6ZD.js";import"./chunk-PQ3CSMYE.js";import"./chunk-DULPBXGI.js";import"./chunk-BFH2N3VS.js";
import"./chunk-62P3Y7BK.js";import"./chunk-TLUYBAED.js";import"./chunk-RENAKRA2.js";import"./chunk-G4HWTMBA.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";
import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-W4JO3DOQ.js";import"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";import"./chunk-5JE4WZ2H.js";
import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";export{findCauses,findStatements,foreignFolders};
