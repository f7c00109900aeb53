import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{SIDES,bySide}from"./chunk-MHZVWKEK.js";var LISTED=/^(?:active_record|rails|sqlite|postgres|mysql)_/,ENTRY=/^(\d+(?:\.\d+)?(?:e-\d+)?)(×| \S+:) (.*)$/,TIMES="\xD7",CUT=/^and \d+ more$/,SHARE_OF_WORK=.1;function statementsOf(benchmark,measure){
let{statements,details}=benchmark,known=statements?.[measure];if(known||!LISTED.test(measure))return known??[];let[baseline,candidate]=SIDES.map(side=>listOf(details[measure]?.[side]??""));if(!baseline||
!candidate)return[];let found=differences({baseline:baseline.amounts,candidate:candidate.amounts}).filter(it=>(it.baseline>0||it.candidate>baseline.unlisted)&&(it.candidate>0||it.baseline>candidate.unlisted)),
size=it=>Math.abs(it.candidate-it.baseline),least=markOf(benchmark,measure)===TIMES?0:SHARE_OF_WORK*Math.max(...found.map(size));return found.filter(it=>size(it)>=least)}function markOf({details},measure){
let said=details[measure]?.candidate??details[measure]?.baseline??"";return ENTRY.exec(said.split(`
`)[0]??"")?.[2]??TIMES}function differences(amounts){return[...new Set(SIDES.flatMap(side=>[...amounts[side].keys()]))].map(text=>({text,...bySide(side=>amounts[side].get(text)??0),sender:null})).filter(
({baseline,candidate})=>baseline!==candidate).sort((a,b)=>b.candidate-b.baseline-(a.candidate-a.baseline))}function listOf(details){let lines=details.split(`
`).filter(Boolean),isCut=CUT.test(lines.at(-1)??""),amounts=new Map;for(let line of isCut?lines.slice(0,-1):lines){let[,amount,,text]=ENTRY.exec(line)??[];if(text===void 0)return;amounts.set(text,(amounts.
get(text)??0)+Number(amount))}return{amounts,unlisted:isCut?Math.min(...amounts.values()):0}}function reachOf(changedFiles){if(changedFiles===null)return null;let ran=changedFiles.reduce((total,file)=>total+file.ran.length,0),changed=changedFiles.reduce((total,file)=>total+file.missed.length,
ran);return changed===0&&changedFiles.some(({traced})=>!traced)?null:{changed,ran,missed:changedFiles.flatMap(missedRanges)}}function missedRanges({file,missed,blank,methods}){let lines=ascending(missed),
holders=methodsAt(lines,methods),isBlank=new Set(blank),ranges=[];for(let[index,line]of lines.entries()){let last=ranges.at(-1),next=(last?.to??0)+1;for(;next<line&&holders[index]===holders[index-1]&&
isBlank.has(next);)next++;last&&next===line?last.to=line:ranges.push({file,from:line,to:line})}return ranges}function methodsAt(lines,methods){let ahead=methods.toSorted((one,other)=>other.from-one.from||
one.to-other.to),open=[];return lines.map(line=>{for(;(ahead.at(-1)?.from??Number.POSITIVE_INFINITY)<=line;)open.push(...ahead.splice(-1));for(;(open.at(-1)?.to??line)<line;)open.pop();return open.at(
-1)})}function mergeChangedFiles(...lists){let known=lists.filter(list=>list!==null);if(known.length===0)return null;let accounts=new Map;for(let account of known.flat())accounts.has(account.file)||accounts.
set(account.file,[]),accounts.get(account.file)?.push(account);return[...accounts.keys()].sort().map(file=>mergeFile(file,accounts.get(file)??[]))}function mergeFile(file,accounts){let traced=accounts.
filter(account=>account.traced),common=key=>{let lines=traced.map(account=>new Set(account[key]));return ascending([...lines[0]??[]].filter(line=>lines.every(set=>set.has(line))))},missed=common("miss\
ed"),holders=methodsAt(missed,traced.flatMap(({methods})=>methods));return{file,traced:traced.length>0,ran:ascending(traced.flatMap(({ran})=>ran)),missed,blank:common("blank"),methods:[...new Set(holders)].
filter(method=>method!==void 0)}}function ascending(lines){return[...new Set(lines)].sort((one,other)=>one-other)}export{TIMES,statementsOf,markOf,differences,listOf,reachOf,methodsAt,mergeChangedFiles};
