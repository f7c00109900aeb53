import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{findCauses,findStatements,foreignFolders}from"./chunk-J7TUKKI5.js";import"./chunk-SRFHDQJ2.js";import"./chunk-R7NFRQGH.js";import"./chunk-J42UIIYY.js";import"./chunk-DULPBXGI.js";
import"./chunk-YI4GT2IE.js";import"./chunk-7ZXQG4BT.js";import"./chunk-TLUYBAED.js";import"./chunk-RQVDF6WI.js";import"./chunk-5JE4WZ2H.js";import"./chunk-2LSCV7JC.js";
import"./chunk-MTZURCU3.js";import"./chunk-BVW4FBYX.js";import"./chunk-7PVHGFRR.js";export{findCauses,findStatements,foreignFolders};
