import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{withFront}from"./chunk-TEXS2QXX.js";import"./chunk-5IG74YWS.js";import{complainOf,flagLabel,print}from"./chunk-TBLS5RXC.js";import{parseOptions}from"./chunk-22D4DY6Y.js";
import"./chunk-XBWHOUPH.js";import"./chunk-4JZBTUPG.js";import"./chunk-6ES6LQHF.js";import"./chunk-YT6TMNDO.js";import{list}from"./chunk-C6NH2Y7U.js";import{besidePath,emptyTree,
isTreeOf,ownersOf}from"./chunk-BOO6PQ6S.js";import"./chunk-AYY3HEGN.js";import"./chunk-QELTNPYF.js";import"./chunk-AK7PB5KK.js";import"./chunk-6W4F3YZW.js";import"./chunk-TQEVG44M.js";
import"./chunk-KPTH46OA.js";import"./chunk-7EG5W6BO.js";import"./chunk-CGGW2XW2.js";import"./chunk-M7CI474U.js";import"./chunk-LP4DUQSY.js";import"./chunk-AQXRVDQ3.js";
import"./chunk-WBHYAUIV.js";import"./chunk-QTZ5V2DJ.js";import"./chunk-5OQQSNR6.js";import"./chunk-UHNYP7HG.js";import"./chunk-OR6HMCJA.js";import"./chunk-ISWH6JXJ.js";
import"./chunk-7UZNQFUF.js";import"./chunk-MNNDUANA.js";import"./chunk-ZFBBKLOT.js";import"./chunk-XF7UVOYC.js";import"./chunk-RYNDZRWB.js";import"./chunk-SRFHDQJ2.js";
import"./chunk-R7NFRQGH.js";import"./chunk-J42UIIYY.js";import"./chunk-DULPBXGI.js";import"./chunk-YI4GT2IE.js";import"./chunk-7ZXQG4BT.js";import"./chunk-TLUYBAED.js";
import{LOCKS,STATE,STATE_ENTRY,lock,stateFolder}from"./chunk-RQVDF6WI.js";import{entryAt,namesIn,remove,textOf,upFrom}from"./chunk-5JE4WZ2H.js";import{oneLine}from"./chunk-2LSCV7JC.js";
import"./chunk-MTZURCU3.js";import"./chunk-BVW4FBYX.js";import"./chunk-7PVHGFRR.js";import{relative as relative2}from"node:path";import{join,relative}from"node:path";async function clean(project){let hadState=namesIn(join(project,STATE)).some(name=>STATE_ENTRY.test(name)),trees=upFrom(project).slice(0,-1).flatMap(top=>treesBeside(top,project));if(!hadState&&trees.
length===0)return[];let state=stateFolder(project);await lock(state);for(let tree of trees)entryAt(join(tree,".git",LOCKS))&&await lock(join(tree,".git"));for(let tree of trees)emptyTree(tree),remove(
tree);for(let name of namesIn(state))STATE_ENTRY.test(name)&&remove(join(state,name));return namesIn(state).length===1&&textOf(join(state,".gitignore"))===`*
`&&remove(state),hadState?[...trees,join(project,STATE)]:trees}function treesBeside(top,project){return ownersOf(project).flatMap(owner=>{let tree=besidePath(top,owner);return isTreeOf(owner,tree)?[...treesBeside(
tree,join(tree,relative(top,project))),tree]:[]})}var WIDEST_NAME=60;async function listCommand(flags){let options=parseOptions(flags,flagLabel),benchmarks=await withFront(front=>list(options,front),complainOf),commandsFrom=options.commands||!options.
toml?"--command":relative2(options.project,options.toml),rows=benchmarks.map(({name,file,line})=>({name:oneLine(name),place:oneLine(line===null||file===null?file??commandsFrom:`${file}:${line}`)})),width=rows.
reduce((widest,{name})=>Math.max(widest,Math.min(name.length,WIDEST_NAME)),0);return await print(rows.map(({name,place})=>`${name.padEnd(width)}  ${place}`).join(`
`)),0}async function cleanCommand(flags){let cleared=await clean(parseOptions(flags,flagLabel).project);return await print(cleared.map(folder=>`Removed ${oneLine(folder)}`).join(`
`)||"There is nothing to remove."),0}export{cleanCommand,listCommand};
