import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{growthsOf}from"./chunk-7UZNQFUF.js";import{counting}from"./chunk-QPTSBMPX.js";import{openGit}from"./chunk-ZX7UHYZE.js";import{CPU_WITH_GC}from"./chunk-5I6C4MEN.js";import{
median}from"./chunk-U4PWPUK6.js";import{temporaryFolder}from"./chunk-HIUQG33Q.js";import{_enum,array,int,literal,number,object,record,string}from"./chunk-COHLVN6P.js";import{randomUUID}from"node:crypto";import{writeFileSync}from"node:fs";import{join}from"node:path";import{setTimeout as sleep}from"node:timers/promises";var FORMAT=1,entry=object({name:string(),ratios:record(string(),number().positive()),reported:array(string()).optional()}),record2=object({format:literal(FORMAT),kind:_enum(["push","check"]),series:string(),
base:string(),benchmarks:array(entry)}),OCCASIONAL=[CPU_WITH_GC.name,"first_call"],DIGITS=5;function entryOf(benchmark,reported=benchmark.regressed){let isUnused=measure=>benchmark.counted[measure]?.baseline===
0,ratios=[...growthsOf(benchmark)].filter(([measure])=>!OCCASIONAL.includes(measure)&&!isUnused(measure)).filter(([,{ratio}])=>ratio>0&&Number.isFinite(ratio)).map(([measure,{ratio}])=>[measure,Number(
ratio.toPrecision(DIGITS))]);return{name:benchmark.name,ratios:Object.fromEntries(ratios),...reported.length>0&&{reported}}}function pushRecord(series,base,results){let benchmarks=results.map(benchmark=>entryOf(
benchmark)).filter(({ratios,reported})=>reported||Object.keys(ratios).length>0);return benchmarks.length>0?{format:FORMAT,kind:"push",series,base,benchmarks}:void 0}var versioned=object({format:int()});
function parseRecord(line){try{let data=JSON.parse(line.trim());return versioned.parse(data).format>FORMAT?"newer":record2.parse(data)}catch{return"damaged"}}var NOTES_REF="refs/notes/duel",MOST_COMMITS=500,MOST_RACES=256,MOST_REFUSALS=3,AUTHOR={GIT_AUTHOR_NAME:"Duel",GIT_AUTHOR_EMAIL:"duel@localhost",GIT_COMMITTER_NAME:"Duel",GIT_COMMITTER_EMAIL:"duel@loc\
alhost"},PLAIN_INDEX=["-c","core.splitIndex=false","-c","core.sparseCheckout=false"],Notes=class{constructor(dir,env={}){this.dir=dir;this.env=env;this.git=openGit(dir,env)}dir;env;git;tip;async fetch(){
let tip=(await this.git.run("ls-remote","origin",NOTES_REF)).match(new RegExp(`^(\\w+)	${NOTES_REF}$`,"m"))?.[1];if(tip===this.tip)return!1;if(tip){let noRefs=["--refmap=","--no-write-fetch-head","--n\
o-tags","--no-prune","--no-recurse-submodules"],known=this.tip?[`--negotiation-tip=${this.tip}`]:[];await this.git.run("fetch","--quiet","--no-filter",...noRefs,...known,"origin",NOTES_REF)}return this.
tip=tip,!0}async useLocal(){return this.tip=await this.git.ask("rev-parse","--verify","--quiet",NOTES_REF),this.tip!==void 0}async read(head,count=MOST_COMMITS){let boundary=randomUUID(),git=openGit(this.
dir,{...this.env,GIT_NOTES_REF:this.tip??NOTES_REF,GIT_NOTES_DISPLAY_REF:""}),format=`--format=${boundary}%H%n%cs%n%s%n${this.tip?"%N":""}`,range=["--first-parent","--reverse",`--max-count=${count}`,"\
--end-of-options",head,"--"],log=await git.run("log","--no-show-signature",format,...range),unread={damaged:new Set,newer:new Set};return{commits:log.split(boundary).slice(1).map(text=>{let[commit="",
date="",subject="",...lines]=text.split(`
`),parsed=lines.filter(line=>line.trim()).map(parseRecord);for(let it of parsed)typeof it=="string"&&unread[it].add(commit.slice(0,12));return{commit,date,subject,records:parsed.filter(it=>typeof it!=
"string")}}),warnings:warningsOf([...unread.damaged],unread.newer.size)}}async add(commit,records){let lines=records.map(record3=>JSON.stringify(record3)),folder=temporaryFolder(),alone=["--no-follow-\
tags","--no-signed","--recurse-submodules=no"],address=await this.git.run("remote","get-url","--push","origin");await this.fetch();for(let attempt=1,refusals=0;;attempt++){let next=await this.commitWith(
commit,lines,folder);try{await this.git.run("push","--quiet",...alone,"--",address,`${next}:${NOTES_REF}`),this.tip=next;return}catch(error){if(await sleep(Math.random()*200*Math.min(attempt,10)),refusals=
await this.fetch().catch(()=>!1)?0:refusals+1,refusals===MOST_REFUSALS||attempt===MOST_RACES)throw error}}}async commitWith(commit,lines,folder){let{tip}=this,git=openGit(this.dir,{...this.env,...AUTHOR,
GIT_INDEX_FILE:join(folder,"index")}),old=(tip?await git.list("ls-tree","-r","-z","--name-only","--full-tree",tip):[]).find(path2=>path2.replaceAll("/","")===commit),kept=old?(await git.run("cat-file",
"blob",`${tip}:${old}`)).split(`
`):[];writeFileSync(join(folder,"note"),`${[...new Set([...kept,...lines])].join(`
`)}
`);let blob=await git.run("hash-object","-w","--no-filters",join(folder,"note")),path=old??`${commit.slice(0,2)}/${commit.slice(2)}`;await git.run(...PLAIN_INDEX,"read-tree",tip??"--empty"),await git.
run(...PLAIN_INDEX,"update-index","--add","--cacheinfo",`100644,${blob},${path}`);let tree=await git.run(...PLAIN_INDEX,"write-tree","--missing-ok");return git.run("commit-tree","--no-gpg-sign",...tip?
["-p",tip]:[],"-m",`Record ${commit}`,tree)}};function warningsOf(damaged,newer){let others=damaged.length>1?`, as are those of ${counting(damaged.length-1,"earlier commit")}`:"";return[damaged.length>
0&&`The note of ${damaged.at(-1)} in ${NOTES_REF} is damaged${others}. The history leaves out the lines that cannot be read.`,newer>0&&`The history leaves out what a newer Duel recorded for ${counting(
newer,"commit")}. Upgrade Duel.`].filter(warning=>warning!==!1)}var History=class _History{constructor(commits,series){this.commits=commits;this.series=series;let places=new Map;for(let[at,{commit,records}]of commits.entries()){for(let{kind,base,benchmarks}of records.
filter(record3=>record3.series===series))for(let entry2 of benchmarks){let own=this.sightings.get(entry2.name)??new Map;this.sightings.set(entry2.name,own.set(at,[...own.get(at)??[],{kind,from:places.
get(base),entry:entry2}]))}places.set(commit,at)}}commits;series;sightings=new Map;static allIn(commits){return[...new Set(commits.flatMap(({records})=>records.map(({series})=>series)))].sort().map(series=>new _History(
commits,series))}get names(){return[...this.sightings.keys()]}measuresOf(name){let all=[...this.sightings.get(name)?.values()??[]].flat();return[...new Set(all.flatMap(({entry:entry2})=>Object.keys(entry2.
ratios)))]}commitAt(at){return this.commits[at]}courseOf(name,measure){let course={points:[],start:0,checked:-1,drifts:[]};for(let[at,sightings]of this.sightings.get(name)??[]){let measured=wanted=>sightings.
flatMap(({kind,from,entry:entry2})=>{let ratio=entry2.ratios[measure];return kind===wanted&&from!==void 0&&ratio?{from,ratio,reported:entry2.reported}:[]});extend(course,at,measured("push"));for(let check of measured(
"check"))correct(course,at,check),check.reported?.includes(measure)&&course.drifts.push({from:check.from,at,ratio:check.ratio});for(let sighting of sightings)course.start=Math.max(course.start,startAfter(
sighting,at,measure))}return course}};function levelAt({points},at){return points.findLast(point=>point.at<=at)?.level??0}function pushesOf({points}){return points.filter(point=>point.step!==void 0)}function extend(course,at,pushes){
if(pushes.length===0)return;let before=levelAt(course,at),level=median(pushes.map(({from,ratio})=>levelAt(course,from)+Math.log(ratio))),base=Math.max(...pushes.map(({from})=>from));base>(course.points.
at(-1)?.at??-1)&&course.points.push({at:base,level:before}),course.points.push({at,level,step:level-before})}function correct(course,at,{from,ratio}){let error=levelAt(course,at)-levelAt(course,from)-
Math.log(ratio),spanned=course.points.filter(point=>point.at>from);for(let[index,point]of spanned.entries())point.level-=error*(index+1)/spanned.length;course.checked=at}function startAfter({kind,from,
entry:entry2},at,measure){return entry2.reported?.length?at:kind==="check"&&!entry2.ratios[measure]?Math.ceil(((from??0)+at)/2):0}export{History,levelAt,pushesOf,FORMAT,entryOf,pushRecord,NOTES_REF,MOST_COMMITS,Notes};
