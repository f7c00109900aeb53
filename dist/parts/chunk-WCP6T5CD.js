import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{RULES,check,readAll}from"./chunk-FXOYS25I.js";import{availableParallelism}from"node:os";import{basename}from"node:path";var DEFAULTS={force:!1,confidence:.99,timeout:60,timeLimit:7200,warm:10,jobs:Math.min(availableParallelism(),4),processes:1,benchmarks:["duel/**/*_duel.rb"],scripts:[],watch:["lib","ext"],copy:[],commands:[],
releaseTags:["v*"],comment:"changes",failOn:"every-run",acceptLabel:"duel: accept",pushBase:"before"};function resolveSettings(options,file){let configured={...DEFAULTS,...checked(file,basename(options.
config??".duel.rb"))};return{...configured,...options,watch:[...configured.watch,...options.watch??[]]}}function checked(file,fileName){let rules=RULES,readers=Object.entries(file).map(([key,value])=>{
let rule=rules[key],label=`c.${key.replace(/[A-Z]/,capital=>`_${capital.toLowerCase()}`)} in ${fileName}`;return[key,()=>rule&&value!==void 0?check(rule,value,label):value]});return readAll(Object.fromEntries(
readers))}export{resolveSettings};
