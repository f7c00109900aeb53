import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{gather,readMatching}from"./chunk-IYUZJXK5.js";import"./chunk-4Q7YYCRT.js";import"./chunk-PIEMDHML.js";import"./chunk-LXRUHFY7.js";import"./chunk-6DN4A5UJ.js";import"./chunk-VAALISXP.js";
import"./chunk-Q4EZ3VFM.js";import"./chunk-5WMK2QK6.js";import"./chunk-CUI7PY3R.js";import"./chunk-Z4GHLOEM.js";import"./chunk-UO4O5DLM.js";import"./chunk-XPY7SP6U.js";
import"./chunk-ZDXZNT3Z.js";import"./chunk-E7E627DH.js";import"./chunk-LSZDL53S.js";import"./chunk-HONE4VGV.js";import"./chunk-CB2SOXCC.js";import"./chunk-7UZNQFUF.js";
import"./chunk-PQ3CSMYE.js";import"./chunk-QPTSBMPX.js";import"./chunk-BJYCIJNC.js";import"./chunk-TLUYBAED.js";import"./chunk-BWTFXVZD.js";import"./chunk-6PAL3G5T.js";
import"./chunk-GPLFXDVG.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-AYY3HEGN.js";
import"./chunk-UHNYP7HG.js";import"./chunk-QEVR4ICP.js";import"./chunk-HIUQG33Q.js";import"./chunk-2UHWUQHC.js";import"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";
import"./chunk-5LXLIHVQ.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";export{gather,readMatching};
