import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{SKIPPED,TestSuite,namedTest,visitorsOf}from"./chunk-PULXHEWX.js";import"./chunk-Q4EZ3VFM.js";import"./chunk-NAULMP3P.js";import"./chunk-ISWH6JXJ.js";import"./chunk-Z4GHLOEM.js";
import"./chunk-7UZNQFUF.js";import"./chunk-2ZWHBQKR.js";import"./chunk-M73VIBK3.js";import"./chunk-PQ3CSMYE.js";import"./chunk-QPTSBMPX.js";import"./chunk-BFH2N3VS.js";
import"./chunk-BJYCIJNC.js";import"./chunk-TLUYBAED.js";import"./chunk-RENAKRA2.js";import"./chunk-5XZWOZMK.js";import"./chunk-5USOWMNY.js";import"./chunk-X3YEDTLE.js";
import"./chunk-XE3SMTKR.js";import"./chunk-6ZC65FVX.js";import"./chunk-6PAL3G5T.js";import"./chunk-5I6C4MEN.js";import"./chunk-GPLFXDVG.js";import"./chunk-G4HWTMBA.js";
import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-7E26I3TS.js";import"./chunk-WA75CBOY.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";
import"./chunk-UHNYP7HG.js";import"./chunk-HGXCJFR2.js";import"./chunk-QEVR4ICP.js";import"./chunk-HIUQG33Q.js";import"./chunk-2UHWUQHC.js";import"./chunk-HQ6PUYLS.js";
import"./chunk-MTZURCU3.js";import"./chunk-5LXLIHVQ.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";async function surveyTests(comparison,files,databases){let{root}=comparison.versions.candidate,suite=new TestSuite(comparison,"candidate",databases,files);try{let{tests,failures}=await suite.load(),named=tests.
map(test=>namedTest(test,root)),runs=await suite.run(new Map(tests.map((_,index)=>[index,index]))),actions=[...visitorsOf(runs)].flatMap(([name,visitors])=>{let index=visitors.at(-1)??-1,request=runs.
get(index)?.requests.findLast(({action})=>action===name);return named[index]&&request?{...named[index],name,request}:[]}),failing=named.flatMap((test,index)=>{let failure=runs.get(index)?.failure;return failure&&
failure!==SKIPPED?{...test,failure}:[]});return{actions:actions.sort((one,other)=>one.name<other.name?-1:1),unloaded:failures,failing}}finally{await suite.stop()}}export{surveyTests};
