import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{block,code,folded,html,length,page,paragraph,prose,short,within}from"./chunk-Y3DLCSRZ.js";import{STATUSES}from"./chunk-QD6HLHIY.js";import{MEANINGS,caveatsOf,detailsOf,differencesOf,
failureOf,gistOf,groupBy,groupTitle,groupsOf,namesOf,plainReachSentences,rangeTexts,remarksOn,settingsEdit,unsettledAdvice,verdictOf}from"./chunk-E7E627DH.js";import{DRIFT_MEANING,bars,baseOf,driftLines,
driftReproduction,driftedIn,nameList,pastChange,placeText,reproduction,shareOfGauge,shortCommit}from"./chunk-LSZDL53S.js";import{allOf,briefCounts,changedReadings,findingsOf,grew,intervalText,limitText,
listedTimings,valuesText}from"./chunk-CB2SOXCC.js";import{FOLLOW_CPU,allowedGrowth}from"./chunk-7UZNQFUF.js";import{amount,bytes,change,counting,duration,percent,rounded}from"./chunk-QPTSBMPX.js";
import{LANGUAGES}from"./chunk-5TFA2X4C.js";import{sum}from"./chunk-U4PWPUK6.js";var DIFF_STYLE=`
.diff { margin: .8rem 0; border: 1px solid var(--line); border-radius: 6px; overflow: hidden }
.diff summary { padding: .4rem .7rem; background: var(--panel) }
.diff table { width: 100%; border-collapse: collapse; font: 12px/1.6 var(--mono) }
.diff summary + table tbody { border-top: 1px solid var(--line) }
.diff th { width: 4em; padding: 0 .7em; color: var(--soft); font-weight: 400; text-align: right; vertical-align: top;
  white-space: nowrap }
.diff td { white-space: pre-wrap; tab-size: 4 }
.diff .added { background: color-mix(in srgb, var(--green) 14%, var(--page)) }
.diff .removed { background: color-mix(in srgb, var(--red) 12%, var(--page)) }
.diff .missed { background: color-mix(in srgb, var(--amber) 22%, var(--page)); --mark: var(--amber) }
.diff .cause { --mark: var(--red) }
.diff .cause th, .diff .missed th { box-shadow: inset 4px 0 var(--mark) }
.diff tr:target { outline: 2px solid var(--ink); outline-offset: -2px; scroll-margin: 30vh }
.diff em { float: right; padding: 0 .7em; color: var(--mark, var(--soft)); font: 600 12px/1.6 system-ui, sans-serif }
`,MOST_BYTES=7e5,EXCERPT_REACH=2,SIGNS={"+":"added","-":"removed"};function anchorInDiff({diff=[]},file,line){let index=diff.findIndex(({path})=>path===file);return diff[index]?.hunks?.some(hunk=>numbered(
hunk).some(({number})=>number===line))?`d${index}-${line}`:void 0}function diffSection(result,preface){let{diff=[],reach}=result,quoted=diff.filter(({hunks})=>hunks),named=diff.filter(({hunks})=>!hunks).
map(({path})=>path),missed=(reach?.missed??[]).filter(({file})=>!quoted.some(({path})=>path===file));if(diff.length+missed.length===0)return;let ranges=rangeTexts(result,missed,short);return html`<h2 id="change">The change</h2>${preface}
    ${within(MOST_BYTES,"file",quoted,file=>fileDiff(file,result))}
    ${named.length>0&&html`<p class="soft">Changed, and not shown: ${nameList(named,short)}.</p>`}
    ${ranges.length>0&&html`<p>Not seen to run: ${nameList(ranges,short)}.</p>`}`}function fileDiff({path,hunks},result){let seen=result.changed_files?.find(({file})=>file===path),[ran,missed]=[new Set(
seen?.ran),new Set(seen?.missed)],blamed=new Set(result.benchmarks.flatMap(({causes})=>causes.flatMap(it=>it.file===path?it.line:[]))),marked=({text,number})=>{let line=number??-1,[mark,note]=blamed.has(
line)?["cause","likely cause"]:missed.has(line)?["missed","not run"]:["",ran.has(line)&&"ran"],id=blamed.has(line)&&html` id="${anchorInDiff(result,path,line)}"`;return row({text,number},mark,note,id)};
return html`<details class="diff" open>
    <summary>${code(path)} <span class="soft">${missed.size>0&&`${counting(missed.size,"line")} not run`}</span></summary>
    <table>${hunks?.map(hunk=>html`<tbody>${numbered(hunk).map(marked)}</tbody>`)}</table>
  </details>`}function excerptOf({diff=[]},{file,line}){let rows=(diff.find(({path})=>path===file)?.hunks??[]).map(numbered).find(each=>each.some(({number})=>number===line))??[],at=rows.findIndex(({number})=>number===
line),near=rows.slice(Math.max(0,at-EXCERPT_REACH),at+EXCERPT_REACH+1),shown=near.map(it=>row(it,it.number===line?"cause":""));return near.some(({text})=>SIGNS[text.charAt(0)])&&html`<div class="diff"><table>${shown}</table></div>`}
function row({text,number},mark,note,id){return html`<tr class="${`${SIGNS[text.charAt(0)]??""} ${mark}`.trim()}"${id}>
    <th>${number}</th><td>${note&&html`<em>${note}</em>`}${text.split("	").map(short).join("	")}</td>
  </tr>`}function numbered({candidate,lines}){let next=candidate;return lines.map(text=>text.startsWith("-")?{text}:{text,number:next++})}import{posix}from"node:path";var DEEPEST=100,ERRORS=2.5,LEAST_CHANGE=.02,EXPLAINS={some:.15,most:.5};function boxesOf({baseline,candidate,frames}){let scale=Math.max(Math.abs(candidate-baseline),LEAST_CHANGE*candidate),weigh=(row3,room)=>{
let gained=sum(row3.map(({frame})=>Math.max(0,clearGrowth(frame)))),kept=gained>room?room/gained:1;return row3.map(({frame,callees})=>{let growth=clearGrowth(frame),net=growth>0?growth*kept:growth,most=growth>
0?net:Math.max(0,frame.candidate-frame.baseline+ERRORS*frame.error);return{frame,growth,net,share:net/scale,callees:weigh(callees,Math.min(most,room))}}).sort((one,other)=>Math.max(0,other.net)-Math.max(
0,one.net)||other.frame.candidate-one.frame.candidate)};return weigh(treeOf(frames),Math.max(0,candidate-baseline))}function clearGrowth({baseline,candidate,error}){return Math.abs(candidate-baseline)>
ERRORS*error?candidate-baseline:0}function treeOf(frames){let rows=[[]];for(let frame of frames.filter(({depth})=>depth<DEEPEST)){let node={frame,callees:[]};rows[frame.depth]?.push(node),rows[frame.depth+
1]=node.callees}return rows[0]??[]}function placeOf({path,line}){return placeText({file:path,line})}function boxesToPointOut(boxes,causes){let shareOf=line=>sum(line.map(({share})=>share)),grown=outermost(
boxes,[]).filter(({share})=>share>0),lines=groupBy(grown.sort((one,other)=>other.share-one.share),({frame})=>placeOf(frame)).filter(line=>shareOf(line)>=EXPLAINS.some).sort((one,other)=>shareOf(other)-
shareOf(one)),holdingMost=lines.filter(line=>shareOf(line)>=EXPLAINS.most).sort(([one],[other])=>other.frame.depth-one.frame.depth),[innermost]=holdingMost,suspects=[...causes.flatMap(cause=>lines.filter(
([{frame}])=>placeOf(frame)===placeText(cause))),...[...holdingMost,...lines].filter(([{frame}])=>frame.changed)],within2=new Set(outermost(innermost??boxes,[])),fallback=boxes.length===1&&innermost?.[0]===
boxes[0]?void 0:innermost;return suspects.find(line=>holdingMost.includes(line)||within2.has(line[0]))??fallback??[]}function outermost(row3,around){return row3.flatMap(box=>[...around.includes(placeOf(
box.frame))?[]:[box],...outermost(box.callees,[...around,placeOf(box.frame)])])}var FLAME_STYLE=`
:root { --frame: #e6e9ed; --grew: #ff6a52; --fell: #7db4ff }
@media (prefers-color-scheme: dark) { :root { --frame: #2b323c; --grew: #c92f1e; --fell: #1d5db5 } }
.flame { margin: 1.2rem 0 }
.flame form { overflow: hidden; font-size: 12px }
.f { display: flex; flex-wrap: wrap; align-content: start; width: var(--w); min-width: 0; position: relative }
.f label { display: flex; width: 100%; height: 22px; line-height: 21px; overflow: hidden; white-space: nowrap;
  position: relative; cursor: zoom-in; container-type: inline-size; box-shadow: inset -1px -1px var(--page);
  background: color-mix(in srgb, var(--tint, var(--grew)) var(--c, 0%), var(--frame)) }
.f label.fell { --tint: var(--fell) }
.f label.changed::before { content: ""; position: absolute; inset: 0 1px 1px 0; border: 1.5px solid var(--ink) }
.f label:hover { filter: brightness(1.1) }
.f label:has(:focus-visible) { outline: 2px solid var(--blue); outline-offset: -2px }
.f input { position: absolute; opacity: 0; width: 1px; height: 1px; margin: 0 }
.f b { font-weight: 600; padding: 0 8px 0 4px; overflow: hidden;
  mask-image: linear-gradient(to left, transparent, #000 8px) }
.f small, .f span { font-size: inherit; font-weight: 400 }
.f code { flex: 1; overflow: hidden; text-overflow: ellipsis; font-size: 11px }
.f i { font-style: normal; font-weight: 600; padding-right: 6px; margin-left: auto }
@container (width < 260px) { .f small, .f code { display: none } }
@container (width < 170px) { .f i { display: none } }
@container (width < 80px) { .f span { display: none } }
@container (width < 24px) { .f b { display: none } }
@container (width < 10px) { .f label.changed::before { border-width: 0 0 1.5px } }
.f:has(:checked) { width: 100% }
.f:has(> .f :checked) > .f:not(:has(:checked)) { display: none }
.f:has(> .f :checked) > label { cursor: zoom-out; opacity: .65 }
.f .f > label:has(:checked) { flex-wrap: wrap; row-gap: 0; height: auto; cursor: auto }
.f .f > label:has(:checked)::after { content: attr(title); width: 100%; padding: 0 5px 3px; white-space: pre-wrap }
.f.cause::before { content: ""; position: absolute; z-index: 1; top: 0; left: 0; height: 3000px;
  border-left: 2px solid var(--ink); pointer-events: none }
.flame form:has(.cause) { padding-bottom: 10px }
.callout { display: block; padding: .4rem .7rem; border: 2px solid var(--ink); border-radius: 0 6px 6px;
  background: color-mix(in srgb, var(--grew) 16%, var(--page)); font-size: .9rem; cursor: zoom-in }
.callout code { display: block }
.key { display: flex; flex-wrap: wrap; gap: 0 1.2em; margin: .3rem 0 }
.key span::before { content: ""; display: inline-block; width: 1.3em; height: .85em; margin-right: .4em;
  vertical-align: -.1em; background: var(--swatch, var(--frame)) }
.key .changed::before { box-shadow: inset 0 0 0 2px var(--ink) }
`,FLAME_KEY=html`<p class="key soft">
  <span style="--swatch:var(--grew)">grew</span>
  <span style="--swatch:var(--fell)">shrank</span>
  <span>same, or moved</span>
  <span class="changed">changed line</span>
</p>
<p class="soft">A box is a line of code, below its caller and as wide as its cost in the candidate. Select one to zoom.</p>`,TITLES={time:"Time",allocations:"Allocations"},UNITS={ns:{show:duration,noun:""},
objects:{show:count=>amount(rounded(count)),noun:" objects"},bytes:{show:count=>bytes(rounded(count)),noun:""}},MOVED=.25,PARTLY_MOVED=.5;function flameGraph(id,kind,graph,causes){let{show,noun}=UNITS[graph.
unit],signed=growth=>(growth<0?"\u2212":"+")+show(Math.abs(growth)),fromTo=({baseline,candidate})=>`${show(baseline)} \u2192 ${show(candidate)}${noun}`,boxes=boxesOf(graph),blamed=boxesToPointOut(boxes,
causes),cause=blamed[0]?.frame,grown=sum(blamed.map(({growth})=>growth)),hasPartlyMoved=sum(blamed.map(({net})=>net))<PARTLY_MOVED*grown,draw=(row3,whole)=>row3.map(({frame,callees,growth,net,share})=>{
let hasMoved=growth>0&&net<MOVED*growth,facts=[`${placeAndChange(frame)}: ${fromTo(frame)}`,`${percent(Number((frame.candidate/graph.candidate).toPrecision(2)))} of all`,...hasMoved?["mostly moved her\
e from other lines"]:[]],classes=[frame.changed&&"changed",growth<0&&"fell"].filter(Boolean).join(" "),width=length(Math.floor(1e4*frame.candidate/whole)/1e4),hint=`${facts.join(", ")}
${short(frame.code)}`;return html`<div class="f${frame===cause&&" cause"}" style="--w:${width}">
        <label class="${classes}" style="--c:${length(Math.sqrt(Math.abs(share)))}" title="${hint}">
          <input type="radio" name="f"${frame===cause&&html` id="${id}"`}>
          <b>${labelOf(frame)}</b><code>${short(frame.code)}</code>
          ${growth!==0&&!hasMoved&&html`<i>${signed(growth)}</i>`}
        </label>
        ${draw(callees,frame.candidate)}
      </div>`});return html`<figure class="flame">
    <figcaption><b>${TITLES[kind]}</b> ${graph.empty_cache&&"with an empty cache: "}${fromTo(graph)}</figcaption>
    <form>
      <div class="f" style="--w:100%">
        <label><input type="radio" name="f" checked><b>Everything</b></label>
        ${draw(boxes,graph.candidate)}
      </div>
    </form>
    ${cause&&html`<label class="callout" for="${id}">
        <b>${signed(grown)}${noun}</b> at ${placeAndChange(cause)}
        ${cause.method&&`, in ${short(cause.method)}`}
        ${blamed.length>1&&`, on ${counting(blamed.length,"stack")}`}
        ${hasPartlyMoved&&". Much of that only moved here"}<code>${short(cause.code)}</code>
      </label>`}
  </figure>`}function placeAndChange(frame){return short(placeOf(frame))+(frame.changed?" (changed)":"")}function labelOf({method,path,line}){if(method===null){let{dir,base}=posix.parse(short(path)),[
,name2,extension]=/^(.[^.]*)(.*)/.exec(base)??[];return html`<small>${dir&&`${posix.basename(dir)}/`}</small>${name2}<small>${extension}</small>:${line}`}let name=short(method.split("::").at(-1)??""),
owner=/^.*[#.](?=.)/.exec(name)?.[0]??"";return html`${owner&&html`<small>${owner}</small>`}${name.slice(owner.length)}<span>:${line}</span>`}var DRIFT_BYTES=1e5;function pastLine({past}){if(past)return html`<p><b>History</b> of ${code(past.measure)}: ${code(bars(past.ratios))} ${pastChange(past.ratios)}</p>`}function driftSections(result){
let drifted=driftedIn(result),sections=within(DRIFT_BYTES,"drift",drifted,benchmark=>{let{name,drift}=benchmark;return html`<section class="drifted">
      <h3><span class="tag">drifted:</span> ${short(name)}</h3>
      ${block(driftLines(drift).join(`
`))}${pastLine(benchmark)}
      ${folded("To reproduce it",block(driftReproduction(result,benchmark)))}
    </section>`});return drifted.length>0&&[sections,paragraph(DRIFT_MEANING)]}var[ZERO,LIMIT]=[1,2].map(ratio=>length(shareOfGauge(ratio,2))),PLOT_STYLE=`
svg { display: block; width: 100%; overflow: visible; fill: currentColor }
.gauge { height: 20px; background:
  linear-gradient(var(--soft) 0 0) ${ZERO} / 1px 100% no-repeat,
  linear-gradient(var(--red) 0 0) ${LIMIT} / 1px 100% no-repeat,
  linear-gradient(90deg, var(--panel) ${LIMIT}, color-mix(in srgb, var(--red) 10%, var(--page)) 0) }
.gauge line { stroke: currentColor; stroke-width: 3 }
svg .notice { stroke: var(--blue); stroke-width: 1; stroke-dasharray: 2 2 }
.rounds svg { height: 70px; width: calc(100% - 7.5em); margin: 1em 0 .8em 7.5em; font-size: 12px }
.rounds figcaption { color: var(--ink) }
.rounds rect { opacity: .15 }
.rounds text { fill: var(--soft); text-anchor: end; dominant-baseline: middle }
.rounds .zero { stroke: var(--soft) }
.rounds .limit { stroke: var(--red) }
`,LABEL_HEIGHT=.19,MOST_DOTS=1e3;function gaugePlot(timing){let{median,interval,limit,notice}=timing,at=ratio=>length(shareOfGauge(ratio,limit));return html`<svg class="gauge" aria-hidden="true">
    ${notice!==null&&notice<limit&&html`<line class="notice" x1="${at(notice)}" x2="${at(notice)}" y2="20"/>`}
    ${interval&&html`<line x1="${at(interval[0])}" x2="${at(interval[1])}" y1="10" y2="10"/>`}
    <circle cx="${at(median)}" cy="10" r="4"/>
  </svg>`}function roundsPlot({measure,state},rounds){let{interval,limit,notice}=rounds,ratios=(rounds.ratios??[]).filter(ratio=>ratio>0).slice(0,MOST_DOTS);if(ratios.length===0)return;let title=html`<b>${counting(
ratios.length,"round")}</b> of ${code(measure)}`,[result,another]=new Set(ratios.map(change));if(!another)return html`<p>${title} all gave ${result}.</p>`;let[low,high]=[Math.min(1,...ratios),Math.max(
limit??1,...ratios)],share=ratio=>Math.log(high/ratio)/Math.log(high/low),y=ratio=>length(share(ratio)),rule=(name,ratio)=>html`<line class="${name}" x2="100%" y1="${y(ratio)}" y2="${y(ratio)}"/>`,labels=[
...limit===null?[]:[{ratio:limit,text:`limit ${change(limit)}`}],...[1,high,low,rounds.median].map(ratio=>({ratio,text:ratio===1?"no change":change(ratio)}))].filter(({ratio},index,all)=>all.slice(0,index).
every(earlier=>Math.abs(share(earlier.ratio)-share(ratio))>LABEL_HEIGHT)),dots=ratios.map((ratio,round)=>{let x=length((round+.5)/ratios.length);return html`<circle cx="${x}" cy="${y(ratio)}" r="3.5"><title>${change(
ratio)}</title></circle>`});return html`<figure class="rounds ${state}">
    <figcaption>
      ${title}${interval&&html`<span class="soft"> · the band is the interval, ${intervalText(rounds)}</span>`}
    </figcaption>
    <svg>
      ${interval&&html`<rect width="100%" y="${y(interval[1])}" height="${length(share(interval[0])-share(interval[1]))}"/>`}
      ${rule("zero",1)}${notice!==null&&rule("notice",notice)}${limit!==null&&rule("limit",limit)}
      ${labels.map(({ratio,text})=>html`<text x="-8" y="${y(ratio)}">${text}</text>`)}${dots}
    </svg>
    <div class="soft">${folded("Each round",ratios.map(change).join(", "))}</div>
  </figure>`}var ROW_STYLE=`
.regressed, .error { --mark: var(--red) }
.noticed { --mark: var(--blue) }
.improved { --mark: var(--green) }
.accepted, .broken, .drifted, .unsettled { --mark: var(--amber) }
.row { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 3.6fr); gap: 0 1rem; padding: .35rem 0;
  border-top: 1px solid var(--line); content-visibility: auto; contain-intrinsic-size: auto 3.5rem }
.m { display: grid; grid-template-columns: 1.5fr 1.3fr minmax(13rem, 1.5fr) 1.7fr; gap: 0 .8rem; align-items: center; --mark: var(--ink) }
.m > :last-child { display: flex; align-items: center; gap: .6em; min-width: 0 }
.m svg { min-width: 0 }
.m svg + small { flex: 0 0 6em }
.m.regressed { --mark: var(--red) } .m.noticed { --mark: var(--blue) }
.m.improved { --mark: var(--green) } .m.unsettled { --mark: var(--amber) }
.m b, .m svg, .row em, .rounds, .tag { color: var(--mark) }
.row em { font-size: .8rem; font-style: normal; font-weight: 600 }
.m small, .row p { color: var(--soft); font-size: .8rem; margin: 0 }
@media (max-width: 1000px) { .row { grid-template-columns: minmax(0, 1fr) } }
@media (max-width: 760px) {
  .m { display: flex; flex-wrap: wrap; gap: 0 .6rem; margin: .3rem 0; font-size: .9rem }
  .m > :has(svg) { width: 100% }
}
`,GAUGE_KEY="The dot is the change and the bar its interval. The grey line is no change, the dotted one is where a change is noticed, and the red one is the limit.";function readingRow({measure,state,
values,change:change2,limit,noisy,timed}){return html`<div class="m ${state}">
    ${measureName(measure)}<span>${short(valuesText({values}))}</span>
    <span><b>${change2}</b>${noisy&&" \u26A0"} <small>${timed&&intervalText(timed)}</small></span>
    <span>${timed&&gaugePlot(timed)}${limit&&html`<small>limit ${limit}</small>`}</span>
  </div>`}function benchmarkRow(finding,anchor,isBrief){let{benchmark,outcome,readings}=finding,counts=briefCounts(finding),steady=isBrief?[]:counts.filter(({state})=>state==="same"),all=[...listedTimings(
finding),...counts.filter(({state})=>state!=="same")],grown=all.find(({state})=>state==="regressed")??all.find(({state})=>state==="noticed"),shown=isBrief?all.filter((reading,index)=>index===0||reading===
grown):all,rest=readings.length>0?steady.map(it=>`${it.measure} ${valuesText(it)}`):[gistOf(benchmark)],name=short(benchmark.name);return row2(outcome,anchor?html`<a href="#${anchor}">${name}</a>`:name,
[shown.map(readingRow),rest.length>0&&html`<p>${short(rest.join(" \xB7 "))}</p>`])}function acrossRow(measure,across){let isSlower=across.verdict==="slower",state=isSlower?"regressed":across.noticed?"\
noticed":"same";return row2(isSlower&&across.accepted?"accepted":state,html`<b>Across the board</b>`,html`<div class="m ${state}">
      ${measureName(measure)}<span>${counting(across.benchmarks,"benchmark")}</span>
      <span><b>${change(across.median)}</b> <small>${intervalText(across)}</small></span>
      <span>${gaugePlot(across)}<small>limit ${limitText(across)}</small></span>
    </div>`)}function measureName(measure){let words=short(measure).split(/(?<=_)/);return html`<code>${words.map((word,index)=>[index>0&&html`<wbr>`,word])}</code>`}function row2(outcome,name,figures){
return html`<div class="row ${outcome}">
    <div>${name}${outcome!=="same"&&html` <em>${outcome}</em>`}</div><div>${figures}</div>
  </div>`}var FINDING_STYLE=`
section { margin: 1.5rem 0; padding: .8rem clamp(.5rem, 2vw, 1.2rem); border: 1px solid var(--line);
  border-top: 3px solid var(--mark, var(--soft)); border-radius: 6px }
section > details { border-top: 1px solid var(--line) }
.tag { text-transform: capitalize }
`,GROUP_BYTES=5e5,MEMORY=["allocations","allocated_bytes","peak_memory"];function findingSection(group,result,anchorOf){let[first,...others]=group,{benchmark,outcome}=first,failure=failureOf(benchmark),
member=finding=>{let changes=changedReadings(finding).map(({measure,change:change2})=>`${measure} ${change2}`),summary=html`${short(finding.benchmark.name)} <span class="soft">${short(changes.join(", "))}</span>`;
return folded(summary,html`<div id="${anchorOf(finding)}">${evidence(finding,result,anchorOf(finding))}</div>`)},body=failure===null?[evidence(first,result,anchorOf(first)),others.length>0&&html`<h4>${groupTitle(
group)}. The others:</h4>`,within(GROUP_BYTES,"benchmark",others,member),folded("To reproduce it",block(reproduction(result,namesOf(group))))]:[others.length>0&&html`<p>${groupTitle(group)}: ${nameList(
namesOf(group),short)}</p>`,paragraph(MEANINGS[outcome]??""),block(failure)];return html`<section class="${outcome}" id="${anchorOf(first)}">
    <h3><span class="tag">${outcome}:</span> ${short(benchmark.name)}</h3>${body}
  </section>`}function evidence(finding,result,id){let{benchmark}=finding,{causes,flame_graphs:graphs={}}=benchmark,readings=changedReadings(finding),drawn=(MEMORY.some(measure=>benchmark.regressed.includes(
measure)||!grew(benchmark,"cpu")&&grew(benchmark,measure))?["allocations","time"]:["time","allocations"]).flatMap(kind=>graphs[kind]?flameGraph(`${id}-${kind}`,kind,graphs[kind],causes):[]);return[readings.
map(readingRow),causes.map((cause,index)=>[causeLine(cause,result),index===0&&excerptOf(result,cause)]),drawn.length>0&&FLAME_KEY,drawn,detailsOf(benchmark,measure=>grew(benchmark,measure)).map(block),
readings.map(reading=>{let rounds=roundsOf(benchmark,reading);return rounds&&roundsPlot(reading,rounds)}),!benchmark.drift&&pastLine(benchmark),paragraph([...new Set([...remarksOn(finding),...benchmark.
notes])].join(" "))]}function roundsOf(benchmark,{measure,state,timed,ratio}){if(timed)return state==="noticed"&&FOLLOW_CPU.includes(measure)&&grew(benchmark,"cpu")?void 0:timed;let count=benchmark.counted[measure];
if(!count?.ratios)return;let limit=count.fails?1+allowedGrowth(count)/count.baseline:null;return{ratios:count.ratios,median:ratio,interval:null,notice:null,limit}}function causeLine(cause,result){let anchor=anchorInDiff(
result,cause.file,cause.line),place=code(placeText(cause));return html`<p>
    <b>Likely cause:</b> ${anchor?html`<a href="#${anchor}">${place}</a>`:place}${cause.changed&&" (changed)"}
    ${": "}${prose(cause.text)}
  </p>`}var EXPLAINED=["regressed","error","accepted","noticed","broken","dropped"],ROWS_BYTES=25e5,FINDINGS_BYTES=15e5,WARNINGS_BYTES=5e4;function renderHtml(result,links={}){let findings=findingsOf(result),
anchors=new Map(allOf(findings,EXPLAINED).map((finding,index)=>[finding,`b${index}`])),anchorOf=finding=>anchors.get(finding)??"",groups=EXPLAINED.flatMap(outcome=>groupsOf(findings,outcome)),sections=within(
FINDINGS_BYTES,"finding",groups,group=>findingSection(group,result,anchorOf)),present=new Set(sections.source.match(/(?<= id=")b\d+(?=")/g)),linked=finding=>present.has(anchorOf(finding))?anchorOf(finding):
void 0,[colour,status]=STATUSES[result.status],verdict=verdictOf(result,findings),[reach,...aboutReach]=plainReachSentences(result),diff=diffSection(result,paragraph(aboutReach.join(" "))),body=[html`<h1><span style="color:var(--${colour})">${status}:</span> ${verdict}</h1>`,
provenance(result,links),context(result),reach&&html`<p>${prose(reach)}${diff&&html` <a href="#change">See the change</a>.`}</p>`,!diff&&paragraph(aboutReach.join(" ")),sections,driftSections(result),
allResults(result,findings,linked),diff];return page(`Duel: ${verdict}`,body,ROW_STYLE,PLOT_STYLE,FINDING_STYLE,FLAME_STYLE,DIFF_STYLE)}function provenance(result,{run}){let{baseline,candidate,shard,seconds}=result,
base=baseOf(result),facts=[base&&`Baseline ${shortCommit(base)}`,candidate.commit&&`Candidate ${shortCommit(candidate.commit)}`,...LANGUAGES.map(it=>candidate[it]===baseline[it]&&candidate[it]),shard&&
`Shard ${shard.index}/${shard.count}`,seconds>0&&`Took ${duration(seconds*1e9)}`].flatMap(fact=>fact?short(fact):[]);return html`<p class="soft">${["Duel",...facts].join(" \xB7 ")}${run&&html` · <a href="${run}">See the run</a>`}</p>`}
function context(result){let{message,removed,warnings}=result;return[message&&block(message),paragraph(settingsEdit(result,short)),removed.length>0&&html`<p>Removed by this change: ${nameList(removed,
short)}</p>`,within(WARNINGS_BYTES,"remark",[...warnings,...differencesOf(result)],paragraph)]}function allResults(result,findings,anchorOf){if(result.benchmarks.length===0)return;let isTimed=result.benchmarks.
some(({timed})=>Object.keys(timed).length>0),advice=findings.unsettled.length>0?[unsettledAdvice(findings.unsettled)]:[],rows=isBrief=>html`${allOf(findings).map(finding=>benchmarkRow(finding,anchorOf(
finding),isBrief))}`,full=rows(!1),fits=Buffer.byteLength(full.source)<=ROWS_BYTES;return html`<h2 id="benchmarks">All benchmarks</h2>
    ${isTimed&&html`<p class="soft">${GAUGE_KEY}</p>`}
    ${Object.entries(result.across).map(entry=>acrossRow(...entry))}
    ${!fits&&html`<p class="soft">This page has room for only two measures of each. The JSON result has all.</p>`}
    ${fits?full:rows(!0)}
    <div class="soft">${paragraph([...caveatsOf(result,findings),...advice].join(" "))}</div>`}export{renderHtml};
