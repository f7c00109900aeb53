import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{list}from"./chunk-UQQ2R74Q.js";import"./chunk-6I6VNNMX.js";import"./chunk-UJTKDTEO.js";import"./chunk-5LVISS3L.js";import"./chunk-5WMK2QK6.js";import"./chunk-GJGDSRCO.js";
import"./chunk-CUI7PY3R.js";import"./chunk-4QGSZIZR.js";import"./chunk-NAULMP3P.js";import"./chunk-ISWH6JXJ.js";import"./chunk-Z4GHLOEM.js";import{flagLabel}from"./chunk-MTF5DDGF.js";
import{parseOptions}from"./chunk-PXRCAO3B.js";import"./chunk-B6IF777Z.js";import{withFront}from"./chunk-L7ZCL4QR.js";import"./chunk-B2DFRK4P.js";import{complainOf,print}from"./chunk-AOMDFTKG.js";
import"./chunk-NL7EBHOC.js";import"./chunk-JM6FNZ5D.js";import"./chunk-UO4O5DLM.js";import"./chunk-XPY7SP6U.js";import"./chunk-TQEVG44M.js";import"./chunk-ZDW6I6X3.js";
import"./chunk-ZDXZNT3Z.js";import"./chunk-QD6HLHIY.js";import"./chunk-K2DGFTWU.js";import"./chunk-E7E627DH.js";import"./chunk-LSZDL53S.js";import"./chunk-HONE4VGV.js";
import"./chunk-CB2SOXCC.js";import"./chunk-7UZNQFUF.js";import"./chunk-5EFV4J7C.js";import"./chunk-M73VIBK3.js";import"./chunk-PQ3CSMYE.js";import"./chunk-QPTSBMPX.js";
import"./chunk-BFH2N3VS.js";import"./chunk-BJYCIJNC.js";import"./chunk-TLUYBAED.js";import"./chunk-MCRDLF7I.js";import"./chunk-RENAKRA2.js";import"./chunk-LFZ4A3T6.js";
import"./chunk-5XZWOZMK.js";import"./chunk-5USOWMNY.js";import{besidePath,emptyTree,isTreeOf,ownersOf}from"./chunk-UHNR45QP.js";import"./chunk-ZL7MHTIG.js";import"./chunk-ZX7UHYZE.js";
import"./chunk-X3YEDTLE.js";import"./chunk-BWTFXVZD.js";import"./chunk-M7CI474U.js";import"./chunk-XE3SMTKR.js";import"./chunk-SJ6ZKHZC.js";import"./chunk-6ZC65FVX.js";
import"./chunk-6PAL3G5T.js";import"./chunk-5I6C4MEN.js";import"./chunk-GPLFXDVG.js";import"./chunk-G4HWTMBA.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";
import"./chunk-7E26I3TS.js";import"./chunk-WA75CBOY.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-33J22XUT.js";import"./chunk-AYY3HEGN.js";
import"./chunk-UHNYP7HG.js";import"./chunk-HGXCJFR2.js";import{LOCKS,STATE,STATE_ENTRY,lock,stateFolder}from"./chunk-QEVR4ICP.js";import"./chunk-HIUQG33Q.js";import"./chunk-2UHWUQHC.js";
import{oneLine}from"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";import{entryAt,namesIn,remove,textOf,upFrom}from"./chunk-5LXLIHVQ.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";import{relative as relative2}from"node:path";import{join,relative}from"node:path";async function clean(project){let hadState=namesIn(join(project,STATE)).some(name=>STATE_ENTRY.test(name)),trees=upFrom(project).slice(0,-1).flatMap(top=>treesBeside(top,project));if(!hadState&&trees.
length===0)return[];let state=stateFolder(project);await lock(state);for(let tree of trees)entryAt(join(tree,".git",LOCKS))&&await lock(join(tree,".git"));for(let tree of trees)emptyTree(tree),remove(
tree);for(let name of namesIn(state))STATE_ENTRY.test(name)&&remove(join(state,name));return namesIn(state).length===1&&textOf(join(state,".gitignore"))===`*
`&&remove(state),hadState?[...trees,join(project,STATE)]:trees}function treesBeside(top,project){return ownersOf(project).flatMap(owner=>{let tree=besidePath(top,owner);return isTreeOf(owner,tree)?[...treesBeside(
tree,join(tree,relative(top,project))),tree]:[]})}var WIDEST_NAME=60;async function listCommand(flags){let options=parseOptions(flags,flagLabel),benchmarks=await withFront(front=>list(options,front),complainOf),commandsFrom=options.commands||!options.
toml?"--command":relative2(options.project,options.toml),rows=benchmarks.map(({name,file,line})=>({name:oneLine(name),place:oneLine(line===null||file===null?file??commandsFrom:`${file}:${line}`)})),width=rows.
reduce((widest,{name})=>Math.max(widest,Math.min(name.length,WIDEST_NAME)),0);return await print(rows.map(({name,place})=>`${name.padEnd(width)}  ${place}`).join(`
`)),0}async function cleanCommand(flags){let cleared=await clean(parseOptions(flags,flagLabel).project);return await print(cleared.map(folder=>`Removed ${oneLine(folder)}`).join(`
`)||"There is nothing to remove."),0}export{cleanCommand,listCommand};
