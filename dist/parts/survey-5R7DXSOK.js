import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{SKIPPED,TestSuite,namedTest,visitorsOf}from"./chunk-42Y75GUZ.js";import"./chunk-Q4EZ3VFM.js";import"./chunk-J7TUKKI5.js";import"./chunk-5OQQSNR6.js";import"./chunk-UHNYP7HG.js";
import"./chunk-OR6HMCJA.js";import"./chunk-ISWH6JXJ.js";import"./chunk-7UZNQFUF.js";import"./chunk-MNNDUANA.js";import"./chunk-ZFBBKLOT.js";import"./chunk-XF7UVOYC.js";
import"./chunk-RYNDZRWB.js";import"./chunk-SRFHDQJ2.js";import"./chunk-R7NFRQGH.js";import"./chunk-J42UIIYY.js";import"./chunk-DULPBXGI.js";import"./chunk-YI4GT2IE.js";
import"./chunk-7ZXQG4BT.js";import"./chunk-TLUYBAED.js";import"./chunk-RQVDF6WI.js";import"./chunk-5JE4WZ2H.js";import"./chunk-2LSCV7JC.js";import"./chunk-MTZURCU3.js";
import"./chunk-BVW4FBYX.js";import"./chunk-7PVHGFRR.js";async function surveyTests(comparison,files,databases){let{root}=comparison.versions.candidate,suite=new TestSuite(comparison,"candidate",databases,files);try{let{tests,failures}=await suite.load(),named=tests.
map(test=>namedTest(test,root)),runs=await suite.run(new Map(tests.map((_,index)=>[index,index]))),actions=[...visitorsOf(runs)].flatMap(([name,visitors])=>{let index=visitors.at(-1)??-1,request=runs.
get(index)?.requests.findLast(({action})=>action===name);return named[index]&&request?{...named[index],name,request}:[]}),failing=named.flatMap((test,index)=>{let failure=runs.get(index)?.failure;return failure&&
failure!==SKIPPED?{...test,failure}:[]});return{actions:actions.sort((one,other)=>one.name<other.name?-1:1),unloaded:failures,failing}}finally{await suite.stop()}}export{surveyTests};
