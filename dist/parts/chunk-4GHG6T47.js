import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{availableParallelism}from"node:os";var DEFAULTS={force:!1,confidence:.99,timeout:60,timeLimit:7200,warm:10,causes:.7,jobs:Math.min(availableParallelism(),4),processes:1,benchmarks:["duel/**/*_d\
uel.rb"],scripts:[],watch:["lib","ext"],copy:[],commands:[],releaseTags:["v*"],comment:"changes",failOn:"every-run",acceptLabel:"duel: accept",pushBase:"before"};function resolveSettings(options,file){
let configured={...DEFAULTS,...file};return{...configured,...options,watch:[...configured.watch,...options.watch??[]]}}export{resolveSettings};
