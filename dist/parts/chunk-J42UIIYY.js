import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{SIDES,bySide}from"./chunk-2LSCV7JC.js";var LISTED=/^(?:active_record|rails|sqlite|postgres|mysql)_/,ENTRY=/^(\d+(?:\.\d+)?(?:e-\d+)?)(×| \S+:) (.*)$/,TIMES="\xD7",CUT=/^and \d+ more$/,SHARE_OF_WORK=.1;function statementsOf(benchmark,measure){
let{statements,details}=benchmark,known=statements?.[measure];if(known||!LISTED.test(measure))return known??[];let[baseline,candidate]=SIDES.map(side=>listOf(details[measure]?.[side]??""));if(!baseline||
!candidate)return[];let found=differences({baseline:baseline.amounts,candidate:candidate.amounts}).filter(it=>(it.baseline>0||it.candidate>baseline.unlisted)&&(it.candidate>0||it.baseline>candidate.unlisted)),
size=it=>Math.abs(it.candidate-it.baseline),least=markOf(benchmark,measure)===TIMES?0:SHARE_OF_WORK*Math.max(...found.map(size));return found.filter(it=>size(it)>=least)}function markOf({details},measure){
let said=details[measure]?.candidate??details[measure]?.baseline??"";return ENTRY.exec(said.split(`
`)[0]??"")?.[2]??TIMES}function differences(amounts){return[...new Set(SIDES.flatMap(side=>[...amounts[side].keys()]))].map(text=>({text,...bySide(side=>amounts[side].get(text)??0),sender:null})).filter(
({baseline,candidate})=>baseline!==candidate).sort((a,b)=>b.candidate-b.baseline-(a.candidate-a.baseline))}function listOf(details){let lines=details.split(`
`).filter(Boolean),isCut=CUT.test(lines.at(-1)??""),amounts=new Map;for(let line of isCut?lines.slice(0,-1):lines){let[,amount,,text]=ENTRY.exec(line)??[];if(text===void 0)return;amounts.set(text,(amounts.
get(text)??0)+Number(amount))}return{amounts,unlisted:isCut?Math.min(...amounts.values()):0}}export{TIMES,statementsOf,markOf,differences,listOf};
