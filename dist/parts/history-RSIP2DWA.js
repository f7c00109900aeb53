import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{namedCommit}from"./chunk-XTYO4YHC.js";import{History,MOST_COMMITS,NOTES_REF,Notes,levelAt,pushesOf}from"./chunk-Q3IRIUOM.js";import{openRepository}from"./chunk-UJTKDTEO.js";import{
mainBranchOf,shallowAdvice}from"./chunk-GJGDSRCO.js";import{code as code2,html,page,short,within}from"./chunk-Y3DLCSRZ.js";import{FORMATS,Outputs}from"./chunk-2E6CGN6I.js";import{flagLabel}from"./chunk-MTF5DDGF.js";
import{parseOptions}from"./chunk-PXRCAO3B.js";import{Given}from"./chunk-B6IF777Z.js";import{complain,inColor}from"./chunk-AOMDFTKG.js";import"./chunk-JM6FNZ5D.js";import"./chunk-TQEVG44M.js";
import{redact}from"./chunk-ZDW6I6X3.js";import"./chunk-ZDXZNT3Z.js";import{WIDEST_COLUMN,painter}from"./chunk-K2DGFTWU.js";import{LEAST_RANGE,bars,shortCommit}from"./chunk-LSZDL53S.js";
import{code,paragraphs,table}from"./chunk-HONE4VGV.js";import"./chunk-CB2SOXCC.js";import{FOLLOW_CPU}from"./chunk-7UZNQFUF.js";import"./chunk-5EFV4J7C.js";import{change,counting}from"./chunk-QPTSBMPX.js";
import{count}from"./chunk-BJYCIJNC.js";import"./chunk-TLUYBAED.js";import"./chunk-ZX7UHYZE.js";import"./chunk-BWTFXVZD.js";import{CPU}from"./chunk-5I6C4MEN.js";import"./chunk-G4HWTMBA.js";
import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import"./chunk-HIUQG33Q.js";import"./chunk-2UHWUQHC.js";
import{oneLine}from"./chunk-HQ6PUYLS.js";import{CannotCompare,messageOf}from"./chunk-MTZURCU3.js";import"./chunk-5LXLIHVQ.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";var LABEL="performance",CHARACTER=6.4,PADDING=6,COLOURS={steady:"#19763a",drifted:"#b35400",empty:"#6e7781"};function badgeOf({commits,trends}){let worst=trends.flatMap(({drifts})=>drifts.filter(({open})=>open)).
reduce((most,{ratio})=>Math.max(most,ratio),1);return trends.length===0?badge("no history",COLOURS.empty):worst>1?badge(`drift ${change(worst)}`,COLOURS.drifted):badge(`no drift in ${counting(commits.
length,"push","pushes")}`,COLOURS.steady)}function badge(message,colour){let widthOf=text=>Math.round(text.length*CHARACTER)+2*PADDING,part=(text,x,fill)=>`<rect x="${x}" width="${widthOf(text)}" heig\
ht="20" fill="${fill}"/><text x="${x+PADDING}" y="14" fill="#fff" textLength="${widthOf(text)-2*PADDING}">${text}</text>`,size=`width="${widthOf(LABEL)+widthOf(message)}" height="20"`;return[`<svg xml\
ns="http://www.w3.org/2000/svg" ${size} role="img" aria-label="${LABEL}: ${message}">`,`<clipPath id="corners"><rect ${size} rx="3"/></clipPath>`,'<g clip-path="url(#corners)" font-family="Verdana, De\
jaVu Sans, sans-serif" font-size="11">',part(LABEL,0,"#555"),part(message,widthOf(LABEL),colour),"</g></svg>"].join(`
`)}var MOST_BARS=30,HEADER=["benchmark","measure","course","change","confirmed drift"],ESTIMATE="A change is the product of many ratios, whose errors add up. Only drift was confirmed by a direct comparis\
on.";function spanOf({commits}){return`${counting(commits.length,"push","pushes")}, from ${commits[0]?.date} to ${commits.at(-1)?.date}`}function bySeries({trends}){return[...new Set(trends.map(({series})=>series))].
map(name=>[name,trends.filter(({series})=>series===name)])}function driftText({ratio,since,commit,open}){return`${change(ratio)} in ${shortCommit(since)}..${shortCommit(commit)}${open?"":" (won back)"}`}
function chartOf({pushes}){let ratios=[1,...pushes.map(({ratio})=>ratio)],length=Math.min(ratios.length,MOST_BARS);return bars(Array.from({length},(_,bar)=>ratios[Math.round(bar*(ratios.length-1)/(length-
1))]??1))}function cellsOf(trend,show){let{name,measure,ratio,drifts}=trend;return[show(name),show(measure),chartOf(trend),change(ratio),drifts.map(driftText).join(", ")]}function trendsText(trends,{color}){
let paint=painter(color);return[...bySeries(trends).map(([series,own])=>{let rows=[HEADER,...own.map(trend=>cellsOf(trend,oneLine))],widths=HEADER.map((_,at)=>rows.reduce((most,row)=>Math.max(most,row[at]?.
length??0),0)),padded=(cell,at)=>HEADER[at]==="change"?cell.padStart(widths[at]??0):cell.padEnd(Math.min(widths[at]??0,WIDEST_COLUMN)),[header="",...lines]=rows.map(row=>row.map(padded).join("  ").trimEnd()),
painted=lines.map((line,at)=>own[at]?.drifts.some(({open})=>open)?paint("yellow",line):line);return[...series?[paint("bold",oneLine(series))]:[],paint("dim",header),...painted].join(`
`)}),`${spanOf(trends)}.
${ESTIMATE}`].join(`

`)}function trendsMarkdown(trends){let header=HEADER.map(title=>title.replace(/^./,letter=>letter.toUpperCase())),blocks=bySeries(trends).flatMap(([series,own])=>[series&&`### ${code(series)}`,table([
header,...own.map(trend=>cellsOf(trend,code))],"lllrl")]);return paragraphs(`## Duel: ${spanOf(trends)}`,...blocks,ESTIMATE)}var STYLE=`
.trends { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(22rem, 100%), 1fr)); gap: 1rem; margin: 1rem 0 }
article { padding: .7rem .9rem; border: 1px solid var(--line); border-radius: 6px }
article h3 { font-size: 1rem; margin: 0 }
article p { margin: .2rem 0 }
.chart { display: flex; gap: .5rem; margin: .5rem 0 }
.axis { display: flex; flex-direction: column; justify-content: space-between; white-space: nowrap; line-height: 1;
  font-size: .75rem; color: var(--soft); text-align: right; width: 3rem; flex: none }
svg { flex: 1; min-width: 0; height: 6rem; overflow: visible }
svg path { fill: none; vector-effect: non-scaling-stroke; stroke: var(--blue); stroke-width: 2 }
svg .zero { stroke: var(--soft); stroke-width: 1; stroke-dasharray: 3 3 }
svg rect { fill: var(--amber); opacity: .18 }
.drift { color: var(--amber) }
`,PAGE_BYTES=45e5,NOTABLE=1.01,STEPS_NAMED=3,HEIGHT=200;function trendsPage(trends){let commits=new Map(trends.commits.map(it=>[it.commit,it])),isOpen=({drifts})=>Number(drifts.some(({open})=>open)),all=bySeries(
trends),sections=all.map(([series,own])=>{let ordered=own.toSorted((one,other)=>isOpen(other)-isOpen(one)),cards=within(PAGE_BYTES/all.length,"chart",ordered,trend=>card(trend,commits));return html`${series&&
html`<h2>${short(series)}</h2>`}<div class="trends">${cards}</div>`}),about=all.length>0?`${spanOf(trends)}. ${ESTIMATE}`:"Nothing has been recorded.";return page("Duel: history",[html`<h1>History</h1><p class="soft">${about}</p>`,
sections],STYLE)}function card(trend,commits){let{name,measure,ratio,pushes,drifts}=trend,steps=pushes.filter(({step})=>step>=NOTABLE).sort((one,other)=>other.step-one.step).slice(0,STEPS_NAMED).map(({
commit,step})=>html`<p class="soft">${change(step)} from ${code2(shortCommit(commit))} ${short(commits.get(commit)?.subject??"")}</p>`);return html`<article>
    <h3>${short(name)}</h3>
    <p>${code2(measure)} about ${change(ratio)} over ${counting(pushes.length,"push","pushes")}</p>
    ${chart(trend)}
    ${drifts.map(drift=>html`<p class="drift">Drift: ${driftText(drift)}</p>`)}
    ${steps}
  </article>`}function chart({pushes,drifts,ratio}){let ratios=[1,...pushes.map(push=>push.ratio)],[least,most]=[Math.min(...ratios),Math.max(...ratios)],slack=Math.max(1,Math.sqrt(LEAST_RANGE/(most/least))),
[bottom,top]=[least/slack,most*slack],y=value=>Math.round(HEIGHT*Math.log(top/value)/Math.log(top/bottom)),x=commit=>pushes.findIndex(push=>push.commit===commit)+1,bands=drifts.map(({since,commit})=>html`<rect x="${x(
since)}" width="${Math.max(0,x(commit)-x(since))}" height="${HEIGHT}"/>`);return html`<div class="chart">
    <div class="axis"><span>${change(top)}</span><span>${change(bottom)}</span></div>
    <svg viewBox="0 0 ${pushes.length} ${HEIGHT}" preserveAspectRatio="none" role="img" aria-label="A line that ends at ${change(ratio)}">
      ${bands}
      <path class="zero" d="M0 ${y(1)}H${pushes.length}"/>
      <path d="M${ratios.map((value,index)=>`${index} ${y(value)}`).join(" ")}"/>
    </svg>
  </div>`}var MOVED=1.02,MOVED_APART=1.1;function trendsIn(commits,count2,filter){let first=Math.max(0,commits.length-count2),trends=History.allIn(commits).flatMap(history=>history.names.filter(name=>filter?.test(
name)??!0).sort().flatMap(name=>worthShowing(history.measuresOf(name).flatMap(it=>trendOf(history,name,it,first)??[]))));return{commits:commits.slice(first).filter(({records})=>records.length>0).map(({
records:_,...commit})=>commit),trends}}function trendOf(history,name,measure,first){let course=history.courseOf(name,measure),pushes=pushesOf(course).filter(({at})=>at>=first),last=pushes.at(-1);if(!last)
return;let origin=levelAt(course,first-1),idAt=at=>history.commitAt(at).commit,ratioOf=level=>Number(Math.exp(level).toPrecision(5)),drifts=course.drifts.filter(({at})=>at>=first);return{series:history.
series,name,measure,ratio:ratioOf(last.level-origin),pushes:pushes.map(({at,level,step})=>({commit:idAt(at),ratio:ratioOf(level-origin),step:ratioOf(step)})),drifts:drifts.map(({from,at,ratio})=>{let open=last.
level-levelAt(course,from)>Math.log(ratio)/2;return{commit:idAt(at),since:idAt(from),ratio,open}})}}function worthShowing(trends){let main=trends.find(({measure})=>measure===CPU.name)??trends[0];if(!main)
return[];let adds=({measure,ratio,drifts})=>{let follows=main.measure===CPU.name&&FOLLOW_CPU.includes(measure),moved=follows?ratio/main.ratio:ratio;return drifts.length>0||Math.max(moved,1/moved)>=(follows?
MOVED_APART:MOVED)};return[main,...trends.filter(trend=>trend!==main&&adds(trend))]}var USUAL_COMMITS=100;async function historyCommand(flags,ref){let given=new Given(flags,flagLabel,{}),outputs=new Outputs(given,[],[...FORMATS,"badge"]),count2=given.one("commits",count(1e5))??USUAL_COMMITS,
{project,filter}=parseOptions(flags,flagLabel),repository=await openRepository(project),tip=await tipOf(repository,ref),{commits,warnings}=await(await notesOf(repository)).read(tip,count2+MOST_COMMITS);
for(let warning of warnings)await complain(warning);let trends=trendsIn(commits,count2,filter),nothing=trends.commits.length>0&&filter?`No recorded benchmark matches the filter ${filter.source}.`:`Not\
hing was recorded in the last ${counting(Math.min(count2,commits.length),"commit")}. The Action records pushes with \`history: true\`.`,isEmpty=trends.trends.length===0,advice=await shallowAdvice(repository.
git);return advice&&await complain(`Older commits may be missing.${advice}`),await outputs.deliver({data:trends,markdown:()=>isEmpty?"Nothing has been recorded.":trendsMarkdown(trends),html:()=>trendsPage(
trends),badge:()=>badgeOf(trends),text:()=>isEmpty?nothing:trendsText(trends,{color:inColor(process.stdout)})}),0}async function tipOf({git,head,problem},ref){if(!head)throw new CannotCompare(`${problem}`);
let name=ref??(await mainBranchOf(git))?.refs[0]??"HEAD";return namedCommit(git,name,"where the history ends")}async function notesOf({top,git}){let notes=new Notes(top);try{if(await git.ask("remote",
"get-url","origin")&&await notes.fetch())return notes;await notes.useLocal()}catch(error){let reason=`The history could not be fetched: ${redact(messageOf(error),process.env)}`;if(!await notes.useLocal())
throw new CannotCompare(`${reason}
To fetch it yourself, run: git fetch origin ${NOTES_REF}:${NOTES_REF}`);await complain(`${reason}
This is your own ${NOTES_REF}, which may be out of date.`)}return notes}export{historyCommand};
