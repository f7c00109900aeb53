import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{withFront}from"./chunk-7YV4FGQP.js";import{parseOptions}from"./chunk-TPN7BAJE.js";import"./chunk-EOL2ZG4W.js";import{complainOf,flagLabel,print}from"./chunk-C4GHK3DD.js";
import"./chunk-EFM2QDDH.js";import"./chunk-NAVD6ZKA.js";import"./chunk-4Q7TMLMU.js";import"./chunk-FHJLP5CH.js";import{oneLine}from"./chunk-GW6NPHZ7.js";import"./chunk-SAS2SEDY.js";
import"./chunk-NAHEWHN6.js";import{besidePath,emptyTree,isTreeOf,list}from"./chunk-GCNLG5QU.js";import"./chunk-A4YQI3DF.js";import"./chunk-UROSUIKL.js";import"./chunk-TRDZCGZS.js";
import"./chunk-4DJHRFAR.js";import"./chunk-ZF2FWUNH.js";import"./chunk-JPC3DTKB.js";import"./chunk-R7CUXLT5.js";import"./chunk-TLUYBAED.js";import"./chunk-KCQYAGXO.js";
import"./chunk-P3GROMT5.js";import"./chunk-I7J3BGQ2.js";import{STATE,STATE_ENTRY,lock,stateFolder}from"./chunk-47E65SZL.js";import"./chunk-D6Q4APRP.js";import"./chunk-PUMJJKJ7.js";
import"./chunk-QTURZ3RI.js";import{namesIn,remove,textOf,upFrom}from"./chunk-5JE4WZ2H.js";import"./chunk-MTZURCU3.js";import"./chunk-7PVHGFRR.js";import{join}from"node:path";async function clean(project){let hadState=namesIn(join(project,STATE)).some(name=>STATE_ENTRY.test(name)),trees=upFrom(project).slice(0,-1).map(top=>besidePath(top,project)).filter(tree=>isTreeOf(project,
tree));if(!hadState&&trees.length===0)return[];let state=stateFolder(project);await lock(state);for(let tree of trees)emptyTree(tree),remove(tree);for(let name of namesIn(state))STATE_ENTRY.test(name)&&
remove(join(state,name));return namesIn(state).length===1&&textOf(join(state,".gitignore"))===`*
`&&remove(state),hadState?[...trees,join(project,STATE)]:trees}var WIDEST_NAME=60;async function listCommand(flags){let options=parseOptions(flags,flagLabel),rows=(await withFront(front=>list(options,front),complainOf)).map(({name,file,line})=>({name:oneLine(name),
place:file===null?"--command":oneLine(line===null?file:`${file}:${line}`)})),width=rows.reduce((widest,{name})=>Math.max(widest,Math.min(name.length,WIDEST_NAME)),0);return await print(rows.map(({name,
place})=>`${name.padEnd(width)}  ${place}`).join(`
`)),0}async function cleanCommand(flags){let cleared=await clean(parseOptions(flags,flagLabel).project);return await print(cleared.map(folder=>`Removed ${oneLine(folder)}`).join(`
`)||"There is nothing to remove."),0}export{cleanCommand,listCommand};
