import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{compare,list}from"./chunk-G2FERPYM.js";import"./chunk-A4YQI3DF.js";import"./chunk-O4NFIPOW.js";import"./chunk-67CZZWVB.js";import"./chunk-NZIHJQY2.js";import"./chunk-NGN3D2RH.js";
import"./chunk-TQEVG44M.js";import"./chunk-V42ZOJXS.js";import"./chunk-XLLXCSEF.js";import"./chunk-YEQMONCC.js";import"./chunk-M7CI474U.js";import"./chunk-A2PJCAYH.js";
import"./chunk-EDA3AITK.js";import"./chunk-TLUYBAED.js";import"./chunk-BXAT3T7T.js";import"./chunk-XF7UVOYC.js";import"./chunk-RYNDZRWB.js";import"./chunk-ZRMBLYNA.js";
import"./chunk-NAHEWHN6.js";import"./chunk-TWVL4PPP.js";import"./chunk-HKH2S3ZL.js";import"./chunk-CNNQONXO.js";import"./chunk-5JE4WZ2H.js";import"./chunk-3TFBMRNB.js";
import"./chunk-BVW4FBYX.js";import"./chunk-MTZURCU3.js";import"./chunk-7PVHGFRR.js";export{compare,list};
