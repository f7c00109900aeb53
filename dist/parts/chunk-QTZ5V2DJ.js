import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
function reachOf(changedFiles){if(changedFiles===null)return null;let ran=changedFiles.reduce((total,file)=>total+file.ran.length,0),changed=changedFiles.reduce((total,file)=>total+file.missed.length,
ran);return changed===0&&changedFiles.some(({traced})=>!traced)?null:{changed,ran,missed:changedFiles.flatMap(missedRanges)}}function missedRanges({file,missed,blank,methods}){let lines=ascending(missed),
holders=methodsAt(lines,methods),isBlank=new Set(blank),ranges=[];for(let[index,line]of lines.entries()){let last=ranges.at(-1),next=(last?.to??0)+1;for(;next<line&&holders[index]===holders[index-1]&&
isBlank.has(next);)next++;last&&next===line?last.to=line:ranges.push({file,from:line,to:line})}return ranges}function methodsAt(lines,methods){let ahead=methods.toSorted((one,other)=>other.from-one.from||
one.to-other.to),open=[];return lines.map(line=>{for(;(ahead.at(-1)?.from??Number.POSITIVE_INFINITY)<=line;)open.push(...ahead.splice(-1));for(;(open.at(-1)?.to??line)<line;)open.pop();return open.at(
-1)})}function mergeChangedFiles(...lists){let known=lists.filter(list=>list!==null);if(known.length===0)return null;let accounts=new Map;for(let account of known.flat())accounts.has(account.file)||accounts.
set(account.file,[]),accounts.get(account.file)?.push(account);return[...accounts.keys()].sort().map(file=>mergeFile(file,accounts.get(file)??[]))}function mergeFile(file,accounts){let traced=accounts.
filter(account=>account.traced),common=key=>{let lines=traced.map(account=>new Set(account[key]));return ascending([...lines[0]??[]].filter(line=>lines.every(set=>set.has(line))))},missed=common("miss\
ed"),holders=methodsAt(missed,traced.flatMap(({methods})=>methods));return{file,traced:traced.length>0,ran:ascending(traced.flatMap(({ran})=>ran)),missed,blank:common("blank"),methods:[...new Set(holders)].
filter(method=>method!==void 0)}}function ascending(lines){return[...new Set(lines)].sort((one,other)=>one-other)}export{reachOf,methodsAt,mergeChangedFiles};
