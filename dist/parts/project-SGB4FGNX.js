import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{list}from"./chunk-4JVR6IE2.js";import"./chunk-PS3AUZ6N.js";import"./chunk-G7UIBPWB.js";import"./chunk-3JKPYMGY.js";import"./chunk-GCK4O5YO.js";import"./chunk-MOUQZAY7.js";
import"./chunk-UPKI7K6Q.js";import"./chunk-QWMCL6BX.js";import"./chunk-ISWH6JXJ.js";import{withFront}from"./chunk-DRSLA25V.js";import"./chunk-H56JOPDH.js";import{complainOf,
flagLabel,print}from"./chunk-SONJLEG6.js";import{parseOptions}from"./chunk-NNVUWM6P.js";import"./chunk-7RUF3ED3.js";import"./chunk-ZSGHQCZG.js";import"./chunk-JOJJYIBS.js";
import"./chunk-TQEVG44M.js";import"./chunk-3LADNXW5.js";import"./chunk-ZDXZNT3Z.js";import"./chunk-RUHABZWW.js";import"./chunk-TMB3TDBC.js";import"./chunk-IIPW3SKV.js";
import"./chunk-IGCV4VYA.js";import"./chunk-7UZNQFUF.js";import"./chunk-EBNGJY5Z.js";import"./chunk-JI6MI6ZD.js";import"./chunk-PQ3CSMYE.js";import"./chunk-DULPBXGI.js";
import"./chunk-BFH2N3VS.js";import"./chunk-62P3Y7BK.js";import"./chunk-TLUYBAED.js";import"./chunk-RENAKRA2.js";import"./chunk-KVG2HE5F.js";import"./chunk-IXCBUBSC.js";
import{besidePath,emptyTree,isTreeOf,ownersOf}from"./chunk-TC2JBQGU.js";import"./chunk-XPXJVS5X.js";import"./chunk-NIEJ2PYO.js";import"./chunk-BWTFXVZD.js";import"./chunk-M7CI474U.js";
import"./chunk-6EL3H4RN.js";import"./chunk-JG6LMC6D.js";import"./chunk-W57RZIWQ.js";import"./chunk-ZUITDV7X.js";import"./chunk-5I6C4MEN.js";import"./chunk-JMBVDSPV.js";
import"./chunk-G4HWTMBA.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-7E26I3TS.js";import"./chunk-WA75CBOY.js";import"./chunk-U4PWPUK6.js";
import"./chunk-MHZVWKEK.js";import"./chunk-UIBGBFGC.js";import"./chunk-AYY3HEGN.js";import"./chunk-UHNYP7HG.js";import"./chunk-AXUUMQ2N.js";import{LOCKS,STATE,STATE_ENTRY,
lock,stateFolder}from"./chunk-W4JO3DOQ.js";import{oneLine}from"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";import{entryAt,namesIn,remove,textOf,upFrom}from"./chunk-5JE4WZ2H.js";
import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";import{relative as relative2}from"node:path";import{join,relative}from"node:path";async function clean(project){let hadState=namesIn(join(project,STATE)).some(name=>STATE_ENTRY.test(name)),trees=upFrom(project).slice(0,-1).flatMap(top=>treesBeside(top,project));if(!hadState&&trees.
length===0)return[];let state=stateFolder(project);await lock(state);for(let tree of trees)entryAt(join(tree,".git",LOCKS))&&await lock(join(tree,".git"));for(let tree of trees)emptyTree(tree),remove(
tree);for(let name of namesIn(state))STATE_ENTRY.test(name)&&remove(join(state,name));return namesIn(state).length===1&&textOf(join(state,".gitignore"))===`*
`&&remove(state),hadState?[...trees,join(project,STATE)]:trees}function treesBeside(top,project){return ownersOf(project).flatMap(owner=>{let tree=besidePath(top,owner);return isTreeOf(owner,tree)?[...treesBeside(
tree,join(tree,relative(top,project))),tree]:[]})}var WIDEST_NAME=60;async function listCommand(flags){let options=parseOptions(flags,flagLabel),benchmarks=await withFront(front=>list(options,front),complainOf),commandsFrom=options.commands||!options.
toml?"--command":relative2(options.project,options.toml),rows=benchmarks.map(({name,file,line})=>({name:oneLine(name),place:oneLine(line===null||file===null?file??commandsFrom:`${file}:${line}`)})),width=rows.
reduce((widest,{name})=>Math.max(widest,Math.min(name.length,WIDEST_NAME)),0);return await print(rows.map(({name,place})=>`${name.padEnd(width)}  ${place}`).join(`
`)),0}async function cleanCommand(flags){let cleared=await clean(parseOptions(flags,flagLabel).project);return await print(cleared.map(folder=>`Removed ${oneLine(folder)}`).join(`
`)||"There is nothing to remove."),0}export{cleanCommand,listCommand};
