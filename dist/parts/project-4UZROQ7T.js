import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{withFront}from"./chunk-P2RE4PLU.js";import{parseOptions}from"./chunk-5WMFOEWT.js";import"./chunk-XIXWPLBZ.js";import{complainOf,flagLabel,print}from"./chunk-UX5QVBF3.js";
import"./chunk-6PAQUXV5.js";import"./chunk-OMCXFCIG.js";import"./chunk-3ISSLUJW.js";import"./chunk-3OL77TDR.js";import"./chunk-MNNDUANA.js";import{besidePath,emptyTree,isTreeOf,
list,ownersOf}from"./chunk-G2FERPYM.js";import"./chunk-A4YQI3DF.js";import"./chunk-O4NFIPOW.js";import"./chunk-67CZZWVB.js";import"./chunk-NZIHJQY2.js";import"./chunk-NGN3D2RH.js";
import"./chunk-TQEVG44M.js";import"./chunk-V42ZOJXS.js";import"./chunk-XLLXCSEF.js";import"./chunk-YEQMONCC.js";import"./chunk-M7CI474U.js";import"./chunk-A2PJCAYH.js";
import"./chunk-EDA3AITK.js";import"./chunk-TLUYBAED.js";import"./chunk-BXAT3T7T.js";import"./chunk-XF7UVOYC.js";import"./chunk-RYNDZRWB.js";import"./chunk-ZRMBLYNA.js";
import"./chunk-NAHEWHN6.js";import{LOCKS,STATE,STATE_ENTRY,lock,stateFolder}from"./chunk-TWVL4PPP.js";import"./chunk-HKH2S3ZL.js";import"./chunk-CNNQONXO.js";import{entryAt,namesIn,
remove,textOf,upFrom}from"./chunk-5JE4WZ2H.js";import{oneLine}from"./chunk-3TFBMRNB.js";import"./chunk-BVW4FBYX.js";import"./chunk-MTZURCU3.js";import"./chunk-7PVHGFRR.js";import{relative as relative2}from"node:path";import{join,relative}from"node:path";async function clean(project){let hadState=namesIn(join(project,STATE)).some(name=>STATE_ENTRY.test(name)),trees=upFrom(project).slice(0,-1).flatMap(top=>treesBeside(top,project));if(!hadState&&trees.
length===0)return[];let state=stateFolder(project);await lock(state);for(let tree of trees)entryAt(join(tree,".git",LOCKS))&&await lock(join(tree,".git"));for(let tree of trees)emptyTree(tree),remove(
tree);for(let name of namesIn(state))STATE_ENTRY.test(name)&&remove(join(state,name));return namesIn(state).length===1&&textOf(join(state,".gitignore"))===`*
`&&remove(state),hadState?[...trees,join(project,STATE)]:trees}function treesBeside(top,project){return ownersOf(project).flatMap(owner=>{let tree=besidePath(top,owner);return isTreeOf(owner,tree)?[...treesBeside(
tree,join(tree,relative(top,project))),tree]:[]})}var WIDEST_NAME=60;async function listCommand(flags){let options=parseOptions(flags,flagLabel),benchmarks=await withFront(front=>list(options,front),complainOf),commandsFrom=options.commands||!options.
toml?"--command":relative2(options.project,options.toml),rows=benchmarks.map(({name,file,line})=>({name:oneLine(name),place:oneLine(line===null||file===null?file??commandsFrom:`${file}:${line}`)})),width=rows.
reduce((widest,{name})=>Math.max(widest,Math.min(name.length,WIDEST_NAME)),0);return await print(rows.map(({name,place})=>`${name.padEnd(width)}  ${place}`).join(`
`)),0}async function cleanCommand(flags){let cleared=await clean(parseOptions(flags,flagLabel).project);return await print(cleared.map(folder=>`Removed ${oneLine(folder)}`).join(`
`)||"There is nothing to remove."),0}export{cleanCommand,listCommand};
