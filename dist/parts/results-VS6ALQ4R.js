import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{gather,readMatching}from"./chunk-OEL7DPVL.js";import"./chunk-YLFJKWFP.js";import"./chunk-225NPFVN.js";import"./chunk-2LYPS3QK.js";import"./chunk-6DN4A5UJ.js";import"./chunk-UCVSSHKL.js";
import"./chunk-Q4EZ3VFM.js";import"./chunk-G7UIBPWB.js";import"./chunk-CUI7PY3R.js";import"./chunk-QWMCL6BX.js";import"./chunk-342MC3IX.js";import"./chunk-GZXIYXC3.js";
import"./chunk-ZDXZNT3Z.js";import"./chunk-IFFKXGJN.js";import"./chunk-3MVXZHZA.js";import"./chunk-HONE4VGV.js";import"./chunk-4JSUNS45.js";import"./chunk-7UZNQFUF.js";
import"./chunk-PQ3CSMYE.js";import"./chunk-EVGGG4JP.js";import"./chunk-BJYCIJNC.js";import"./chunk-TLUYBAED.js";import"./chunk-BWTFXVZD.js";import"./chunk-6PAL3G5T.js";
import"./chunk-GPLFXDVG.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-AYY3HEGN.js";
import"./chunk-UHNYP7HG.js";import"./chunk-QEVR4ICP.js";import"./chunk-HIUQG33Q.js";import"./chunk-2UHWUQHC.js";import"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";
import"./chunk-5LXLIHVQ.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";export{gather,readMatching};
