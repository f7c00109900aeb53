import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{block,code,paragraphs,prose}from"./chunk-HONE4VGV.js";import{literally}from"./chunk-CB2SOXCC.js";import{amount,change,counting,listed}from"./chunk-QPTSBMPX.js";import{shellWord}from"./chunk-BWTFXVZD.js";
import{oneLine}from"./chunk-HQ6PUYLS.js";import{posix}from"node:path";var COMMIT=/^[\da-f]{7,64}$/,LONGEST_PATH=1e3;function repositoryPath({settings},file){if(file===null)return;let path=posix.join(settings.directory??"",file);return posix.isAbsolute(file)||posix.isAbsolute(
path)||path.split("/")[0]===".."||path.length>LONGEST_PATH||oneLine(path)!==path?void 0:path}function baseOf({baseline,settings:{base}}){return baseline.commit??(typeof base=="string"?base:null)}function shortCommit(commit,digits=7){
return COMMIT.test(commit)?commit.slice(0,digits):commit}function commitLink(commit,{repository}){let label=code(shortCommit(commit));return repository&&COMMIT.test(commit)?`[${label}](${repository}/c\
ommit/${commit})`:label}function endsOf({line,lastLine}){return line===null?[]:[...new Set([line,lastLine??line])]}function placeText(place){return place.line===null?place.file??"":`${place.file}:${endsOf(
place).join("-")}`}function placeLink(label,place,result,{repository}){let path=repositoryPath(result,place.file),commit=result.candidate.commit??"";if(!repository||!path||!COMMIT.test(commit))return code(
label);let encoded=path.split("/").map(encodeURIComponent).join("/").replaceAll("(","%28").replaceAll(")","%29"),anchor=place.line===null?"":`#L${endsOf(place).join("-L")}`;return`[${code(label)}](${repository}\
/blob/${commit}/${encoded}${anchor})`}var LONGEST_LIST=1e3;function firstNames(names){let room=LONGEST_LIST;return names.filter(({length},index)=>(room-=length+2,index===0||room>=0))}function nameList(names,show){let first=firstNames(names).
map(name=>show(name));return listed(first.length<names.length?[...first,`${amount(names.length-first.length)} more`]:first)}function reproduction(result,names){let{settings}=result,base=baseOf(result),command=["duel",...base?["--base",shortCommit(base,12)]:[],...names?["--filter",filterFor(firstNames(names))]:[],...settings.
arguments??[]].map(shellWord).join(" ");return settings.directory?`cd ${shellWord(settings.directory)} && ${command}`:command}function filterFor(names){let any=names.map(name=>oneLine(literally(name))).
join("|");return names.length>1?`^(${any})$`:`^${any}$`}var RANK={regressions:0,errors:1,context:2,moreRows:3,accepted:4,lost:5,noticed:6,table:7,explanations:8,rest:9,missed:10};function stack(rank,noun,items){return{rank,noun,items:items.filter(Boolean),
frame:kept=>kept.join(`

`)}}var NOTE_BYTES=140,FIRST_SHARE=1/25;function size(text){return Buffer.byteLength(text)+2}function fit(pieces,limit){let parts=pieces.filter(piece=>typeof piece!="string").filter(({items})=>items.length>
0),fixed=[...pieces.filter(piece=>typeof piece=="string"),...parts.map(({frame})=>frame([]))],room=limit-fixed.reduce((total,text)=>total+size(text),parts.length*NOTE_BYTES),kept=new Map(parts.toSorted(
(one,other)=>one.rank-other.rank).map(part=>[part,new Set]));for(let share of[limit*FIRST_SHARE,limit])for(let[{items},indexes]of kept){let floor=Math.max(0,room-share);for(let[index,item]of items.entries())
if(!(indexes.has(index)||size(item)>limit/2)){if(room-size(item)<floor)break;room-=size(item),indexes.add(index)}}let shown=pieces.map(piece=>typeof piece=="string"?piece:render(piece,kept.get(piece)));
return`${paragraphs(...shown)}
`}function render({items,frame,noun},kept){if(!kept)return"";let left=items.length-kept.size;return paragraphs(kept.size>0&&frame(items.filter((_,index)=>kept.has(index))),left>0&&`_Left out to fit th\
e size limit: ${counting(left,noun)}. The result file has everything._`)}var BARS="\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588",LEAST_RANGE=1.05,MOST_CHARTS=3,DRIFT_MEANING="No single push was stopped for this, but together they are near the limit or past it. A compar\
ison with the old commit confirmed it. Drift fails nothing, and is reported once.";function bars(ratios){let least=ratios.reduce((one,other)=>Math.min(one,other),Number.POSITIVE_INFINITY),range=ratios.
reduce((most,ratio)=>Math.max(most,ratio/least),LEAST_RANGE);return ratios.map(ratio=>BARS[Math.round(Math.log(ratio/least)/Math.log(range)*7)]).join("")}function driftedIn({benchmarks}){return benchmarks.
filter(it=>it.drift!==void 0).sort((a,b)=>b.drift.ratio-a.drift.ratio)}function pastCharts(benchmarks){let charts=benchmarks.flatMap(({name,past})=>{if(!past)return[];let{measure,ratios}=past;return`*\
*History** of ${code(measure)+(benchmarks.length>1?` in ${code(name)}`:"")}: ${code(bars(ratios))} ${pastChange(ratios)}`});return paragraphs(...charts.slice(0,MOST_CHARTS))}function pastChange(ratios){
return`about ${change(ratios.at(-1)??1)} over ${counting(ratios.length-1,"push","pushes")}`}function driftSentence(drift,show,link){let{measure,ratio,since,pushes}=drift;return`${show(measure)} ${change(
ratio)} in ${counting(pushes,"push","pushes")}, since ${link(since.commit)}`}function driftLines(drift){return[driftSentence(drift,String,shortCommit),...drift.commits.map(({commit,ratio,subject})=>`${change(
ratio)} from ${shortCommit(commit)} ${subject}`)].map(oneLine)}function driftReproduction(result,{name,drift}){return reproduction({...result,baseline:{...result.baseline,commit:drift.since.commit}},[
name])}function driftSections(result,links){let link=commit=>commitLink(commit,links),items=driftedIn(result).map(benchmark=>{let{name,drift}=benchmark,commits=drift.commits.map(it=>`- ${change(it.ratio)}\
 from ${link(it.commit)} ${prose(it.subject)}`),command=driftReproduction(result,benchmark);return paragraphs(`### \u{1F7E0} Drift: ${placeLink(name,benchmark,result,links)}`,`${driftSentence(drift,code,
link)}. These gave the most:`,commits.join(`
`),pastCharts([benchmark]),`To reproduce it:

${block(command,"sh",Number.POSITIVE_INFINITY)}`)});return{rank:RANK.accepted,noun:"drift",items,frame:kept=>paragraphs(...kept,DRIFT_MEANING)}}var GAUGE_KEY="`\u25CF` is the change, `\u2501` its interval, `0` no change and `\u2502` the limit.";function distanceOf(ratio,limit){let limits=Math.log(ratio)/Math.log(Math.max(limit,1.001)),far=Math.
abs(limits),cells=far<=1?far*3.5:3.5+Math.log2(far)*1.5;return Math.sign(limits)*cells}function cellOf(ratio,limit){let cells=distanceOf(ratio,limit);return Math.sign(cells)*Math.round(Math.abs(cells))}
function shareOfGauge(ratio,limit){return(Math.min(10,Math.max(-6,distanceOf(ratio,limit)))- -6+.5)/17}function gauge({median,interval,limit}){let centre=cellOf(median,limit),[low=centre,high=centre]=interval?.
map(end=>cellOf(end,limit))??[],draw=cell=>cell===centre?"\u25CF":cell===10&&centre>10?"\u25BA":cell===-6&&centre<-6?"\u25C4":cell>=low&&cell<=high?"\u2501":cell===0?"0":"\xB7",cells=Array.from({length:17},
(_,index)=>draw(-6+index)),bar=low<3.5&&high>3.5?"\u253F":"\u2502";return cells.toSpliced(Math.ceil(3.5)- -6,0,bar).join("")}export{RANK,stack,fit,repositoryPath,baseOf,shortCommit,commitLink,placeText,placeLink,nameList,reproduction,LEAST_RANGE,DRIFT_MEANING,bars,driftedIn,pastCharts,pastChange,driftLines,driftReproduction,
driftSections,GAUGE_KEY,shareOfGauge,gauge};
