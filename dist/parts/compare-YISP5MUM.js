import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{compare,list}from"./chunk-C6NH2Y7U.js";import"./chunk-BOO6PQ6S.js";import"./chunk-AYY3HEGN.js";import"./chunk-QELTNPYF.js";import"./chunk-AK7PB5KK.js";import"./chunk-6W4F3YZW.js";
import"./chunk-TQEVG44M.js";import"./chunk-KPTH46OA.js";import"./chunk-7EG5W6BO.js";import"./chunk-CGGW2XW2.js";import"./chunk-M7CI474U.js";import"./chunk-LP4DUQSY.js";
import"./chunk-AQXRVDQ3.js";import"./chunk-WBHYAUIV.js";import"./chunk-QTZ5V2DJ.js";import"./chunk-5OQQSNR6.js";import"./chunk-UHNYP7HG.js";import"./chunk-OR6HMCJA.js";
import"./chunk-ISWH6JXJ.js";import"./chunk-7UZNQFUF.js";import"./chunk-MNNDUANA.js";import"./chunk-ZFBBKLOT.js";import"./chunk-XF7UVOYC.js";import"./chunk-RYNDZRWB.js";
import"./chunk-SRFHDQJ2.js";import"./chunk-R7NFRQGH.js";import"./chunk-J42UIIYY.js";import"./chunk-DULPBXGI.js";import"./chunk-YI4GT2IE.js";import"./chunk-7ZXQG4BT.js";
import"./chunk-TLUYBAED.js";import"./chunk-RQVDF6WI.js";import"./chunk-5JE4WZ2H.js";import"./chunk-2LSCV7JC.js";import"./chunk-MTZURCU3.js";import"./chunk-BVW4FBYX.js";
import"./chunk-7PVHGFRR.js";export{compare,list};
