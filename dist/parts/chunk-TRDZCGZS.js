import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{availableParallelism}from"node:os";var DEFAULTS={force:!1,strict:!1,confidence:.99,timeout:60,timeLimit:7200,warm:10,causes:.7,jobs:Math.min(availableParallelism(),4),processes:1,benchmarks:["d\
uel/**/*_duel.rb"],scripts:[],watch:["lib","ext"],ignore:[],copy:[],commands:[],releaseTags:["v*"],comment:"changes",failOn:"every-run",acceptLabel:"duel: accept",pushBase:"before"};function resolveSettings(options,file){
let configured={...DEFAULTS,...file},both=name=>[...configured[name],...options[name]??[]];return{...configured,...options,watch:both("watch"),ignore:both("ignore")}}export{resolveSettings};
