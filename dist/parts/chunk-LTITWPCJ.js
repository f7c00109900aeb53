import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{STATUSES}from"./chunk-RUHABZWW.js";import{MEANINGS,baseOf,caveatsOf,detailsOf,differencesOf,failureOf,gistOf,groupBy,groupTitle,groupsOf,nameList,namesOf,placeText,plainReachSentences,rangeTexts,
remarksOn,reproduction,settingsEdit,shareOfGauge,shortCommit,unsettledAdvice,verdictOf}from"./chunk-TMB3TDBC.js";import{LONGEST_BLOCK,LONGEST_NAME,LONGEST_SENTENCE,QUOTED}from"./chunk-IIPW3SKV.js";
import{allOf,briefCounts,changedReadings,findingsOf,grew,intervalText,limitText,listedTimings,valuesText}from"./chunk-IGCV4VYA.js";import{FOLLOW_CPU,allowedGrowth}from"./chunk-7UZNQFUF.js";
import{amount,change,counting,duration,percent,rounded}from"./chunk-DULPBXGI.js";import{LANGUAGES}from"./chunk-5TFA2X4C.js";import{sum}from"./chunk-U4PWPUK6.js";import{clip,linesOf,oneLine}from"./chunk-HQ6PUYLS.js";var Markup=class{constructor(source){this.source=source}source},ENTITIES={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;"};function sourceOf(content){return content instanceof Markup?content.source:Array.
isArray(content)?content.map(sourceOf).join(""):content===!1||content===null||content===void 0?"":String(content).replace(/[&<>"]/g,character=>ENTITIES[character]??"")}function html(parts,...values){return new Markup(
parts.map((part,index)=>part.replace(/\n\s*/g,"")+sourceOf(values[index])).join(""))}function styleSheet(css){return new Markup(`<style>${css}</style>`)}function short(text){return oneLine(clip(text,LONGEST_NAME))}
function code(text){return html`<code>${short(text)}</code>`}function prose(text){let parts=linesOf(clip(text,LONGEST_SENTENCE)).join(" ").split(QUOTED);return html`${parts.map((part,index)=>index%2===
1?code(part):part)}`}function paragraph(text){return text!==""&&html`<p>${prose(text)}</p>`}function block(text){return html`<pre>${linesOf(clip(text,LONGEST_BLOCK)).join(`
`)}</pre>`}function folded(summary,content){return html`<details><summary>${summary}</summary>${content}</details>`}function within(bytes,noun,items,render){let room=bytes,shown=items.flatMap(item=>{if(room<=
0)return[];let markup=html`${render(item)}`;return room-=Buffer.byteLength(markup.source),room<0?[]:markup}),left=items.length-shown.length;return html`${shown}${left>0&&html`<p class="soft">This page has no room for ${counting(
left,`more ${noun}`)}.</p>`}`}function length(share){return`${Number((100*Math.min(1,Math.max(0,share||0))).toFixed(2))}%`}var DIFF_STYLE=`
.diff { margin: .8rem 0; border: 1px solid var(--line); border-radius: 6px; overflow: hidden }
.diff summary { padding: .4rem .7rem; background: var(--panel) }
.diff table { width: 100%; border-collapse: collapse; font: 12px/1.6 var(--mono) }
.diff tbody { border-top: 1px solid var(--line) }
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
`,MOST_BYTES=7e5,SIGNS={"+":"added","-":"removed"};function anchorInDiff({diff=[]},file,line){let index=diff.findIndex(({path})=>path===file);return diff[index]?.hunks?.some(hunk=>numbered(hunk).some(
({number})=>number===line))?`d${index}-${line}`:void 0}function diffSection(result){let{diff=[],reach}=result,quoted=diff.filter(({hunks})=>hunks),named=diff.filter(({hunks})=>!hunks).map(({path})=>path),
missed=(reach?.missed??[]).filter(({file})=>!quoted.some(({path})=>path===file));if(diff.length+missed.length===0)return;let ranges=rangeTexts(result,missed,short);return html`<h2 id="change">The change</h2>
    ${within(MOST_BYTES,"file",quoted,file=>fileDiff(file,result))}
    ${named.length>0&&html`<p class="soft">Changed, and not shown: ${nameList(named,short)}.</p>`}
    ${ranges.length>0&&html`<p>Not seen to run: ${nameList(ranges,short)}.</p>`}`}function fileDiff({path,hunks},result){let seen=result.changed_files?.find(({file})=>file===path),[ran,missed]=[new Set(
seen?.ran),new Set(seen?.missed)],blamed=new Set(result.benchmarks.flatMap(({causes})=>causes.flatMap(it=>it.file===path?it.line:[]))),row2=({text,number})=>{let line=number??-1,[mark,note]=blamed.has(
line)?["cause","likely cause"]:missed.has(line)?["missed","not run"]:["",ran.has(line)&&"ran"],id=blamed.has(line)&&html` id="${anchorInDiff(result,path,line)}"`;return html`<tr class="${`${SIGNS[text.
charAt(0)]??""} ${mark}`.trim()}"${id}>
      <th>${number}</th><td>${note&&html`<em>${note}</em>`}${text.split("	").map(short).join("	")}</td>
    </tr>`};return html`<details class="diff" open>
    <summary>${code(path)} <span class="soft">${missed.size>0&&`${counting(missed.size,"line")} not run`}</span></summary>
    <table>${hunks?.map(hunk=>html`<tbody>${numbered(hunk).map(row2)}</tbody>`)}</table>
  </details>`}function numbered({candidate,lines}){let next=candidate;return lines.map(text=>text.startsWith("-")?{text}:{text,number:next++})}var FLAME_STYLE=`
:root { --frame: #e6e9ed; --grew: #ff6a52; --fell: #7db4ff }
@media (prefers-color-scheme: dark) { :root { --frame: #2b323c; --grew: #c92f1e; --fell: #1d5db5 } }
.flame { margin: 1.2rem 0 }
.flame form { overflow: hidden; font-size: 12px }
.f { display: flex; flex-wrap: wrap; align-content: start; width: var(--w); min-width: 0; position: relative }
.f label { display: flex; width: 100%; height: 22px; line-height: 21px; overflow: hidden; white-space: nowrap;
  cursor: zoom-in; container-type: inline-size; box-shadow: inset -1px -1px var(--page);
  background: color-mix(in srgb, var(--tint, var(--grew)) var(--c, 0%), var(--frame)) }
.f label.fell { --tint: var(--fell) }
.f label.changed { box-shadow: inset 0 0 0 2px var(--ink) }
.f label:hover { filter: brightness(1.1) }
.f label:has(:focus-visible) { outline: 2px solid var(--blue); outline-offset: -2px }
.f input { position: absolute; opacity: 0; width: 1px; height: 1px; margin: 0 }
.f b { font-weight: 600; padding: 0 8px 0 4px; overflow: hidden;
  mask-image: linear-gradient(to left, transparent, #000 8px) }
.f small { font-size: inherit; font-weight: 400 }
.f code { flex: 1; overflow: hidden; text-overflow: ellipsis; font-size: 11px }
.f i { font-style: normal; font-weight: 600; padding-right: 6px; margin-left: auto }
@container (width < 260px) { .f small, .f code { display: none } }
@container (width < 130px) { .f i { display: none } }
@container (width < 24px) { .f b { display: none } }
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
  <span>no clear change</span>
  <span class="changed">changed line</span>
</p>
<p class="soft">
  Each line of the project is below its caller, and as wide as its cost in the candidate, with all that it calls. Select one to zoom.
</p>`,KINDS={time:{title:"Time",show:duration,unit:""},allocations:{title:"Allocations",show:count=>amount(rounded(count)),unit:" objects"}},DEEPEST=100,ERRORS=2.5,LEAST_SCALE=.02,LEAST_EXPLAINED=.15;
function flameGraph(id,kind,graph,causes){let{title,show,unit}=KINDS[kind],signed=growth=>(growth<0?"\u2212":"+")+show(Math.abs(growth)),scale=Math.max(Math.abs(graph.candidate-graph.baseline),LEAST_SCALE*
graph.candidate),boxes=boxesOf(graph.frames),blamed=framesToPointOut(boxes,causes,scale),[cause]=blamed,draw=(row2,whole)=>row2.toSorted(grownFirst).map(({frame,callees})=>{let growth=clearGrowth(frame),
figures=`${show(frame.baseline)} \u2192 ${show(frame.candidate)}${unit}`,share=percent(Number((frame.candidate/graph.candidate).toPrecision(2))),hint=`${short(placeOf(frame))}${frame.changed?" (change\
d)":""}: ${figures}, ${share} of all
${short(frame.code)}`,classes=[frame.changed&&"changed",growth<0&&"fell"].filter(Boolean).join(" "),width=length(Math.floor(1e4*frame.candidate/whole)/1e4);return html`<div class="f${frame===cause&&" \
cause"}" style="--w:${width}">
        <label class="${classes}" style="--c:${length(Math.sqrt(Math.abs(growth)/scale))}" title="${hint}">
          <input type="radio" name="f"${frame===cause&&html` id="${id}"`}>
          <b>${labelOf(frame)}</b><code>${short(frame.code)}</code>${growth!==0&&html`<i>${signed(growth)}</i>`}
        </label>
        ${draw(callees,frame.candidate)}
      </div>`}),total=`${show(graph.baseline)} \u2192 ${show(graph.candidate)}${unit}`;return html`<figure class="flame">
    <figcaption><b>${title}</b> ${total}</figcaption>
    <form>
      <div class="f" style="--w:100%">
        <label><input type="radio" name="f" checked><b>Everything</b></label>
        ${draw(boxes,graph.candidate)}
      </div>
    </form>
    ${cause&&html`<label class="callout" for="${id}">
        <b>${signed(growthOf(blamed))}${unit}</b> at ${short(placeOf(cause))}${cause.changed&&" (changed)"}
        ${blamed.length>1&&`, on ${counting(blamed.length,"stack")}`}<code>${short(cause.code)}</code>
      </label>`}
  </figure>`}function labelOf({method,path,line}){let name=short(method?.split("::").at(-1)??path.split("/").slice(-2).join("/")),owner=(method===null?/^.*\//:/^.*[#.](?=.)/).exec(name)?.[0]??"";return html`${owner&&
html`<small>${owner}</small>`}${name.slice(owner.length)}<small>:${line}</small>`}function placeOf({path,line}){return placeText({file:path,line})}function growthOf(frames){return sum(frames.map(({baseline,
candidate})=>candidate-baseline))}function clearGrowth({baseline,candidate,error}){return Math.abs(candidate-baseline)>ERRORS*error?candidate-baseline:0}function grownFirst({frame:one},{frame:other}){
return Math.max(0,clearGrowth(other))-Math.max(0,clearGrowth(one))||other.candidate-one.candidate}function framesToPointOut(boxes,causes,scale){let outermost=(row2,around)=>row2.flatMap(({frame,callees})=>[
...around.includes(placeOf(frame))?[]:[frame],...outermost(callees,[...around,placeOf(frame)])]),frames=outermost(boxes,[]).sort((one,other)=>clearGrowth(other)-clearGrowth(one)),lines=groupBy(frames,
placeOf).filter(line=>clearGrowth(line[0])>0&&growthOf(line)>=LEAST_EXPLAINED*scale).sort((one,other)=>growthOf(other)-growthOf(one)),[blamed]=causes.flatMap(cause=>lines.filter(([first])=>placeOf(first)===
placeText(cause)));return blamed??lines.find(([first])=>first.changed)??[]}function boxesOf(frames){let rows=[[]];for(let frame of frames.filter(({depth})=>depth<DEEPEST)){let box={frame,callees:[]};rows[frame.
depth]?.push(box),rows[frame.depth+1]=box.callees}return rows[0]??[]}var[ZERO,LIMIT]=[1,2].map(ratio=>length(shareOfGauge(ratio,2))),PLOT_STYLE=`
svg { display: block; width: 100%; overflow: visible; fill: currentColor }
.gauge { height: 20px; background:
  linear-gradient(var(--soft) 0 0) ${ZERO} / 1px 100% no-repeat,
  linear-gradient(var(--red) 0 0) ${LIMIT} / 1px 100% no-repeat,
  linear-gradient(90deg, var(--panel) ${LIMIT}, color-mix(in srgb, var(--red) 10%, var(--page)) 0) }
.gauge line { stroke: currentColor; stroke-width: 3 }
svg .notice { stroke: var(--blue); stroke-width: 1; stroke-dasharray: 2 2 }
.rounds svg { height: 100px; width: calc(100% - 7em); margin: 1em 0 1.6em 7em; font-size: 12px }
.rounds figcaption { color: var(--ink) }
.rounds rect { opacity: .15 }
.rounds text { fill: var(--soft); text-anchor: end; dominant-baseline: middle }
.rounds .zero { stroke: var(--soft) }
.rounds .limit { stroke: var(--red) }
`,LABEL_HEIGHT=.13,MOST_DOTS=1e3;function gaugePlot(timing){let{median,interval,limit,notice}=timing,at=ratio=>length(shareOfGauge(ratio,limit));return html`<svg class="gauge" aria-hidden="true">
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
  </figure>`}var ROW_STYLE=`
.regressed, .error { --mark: var(--red) }
.noticed { --mark: var(--blue) }
.improved { --mark: var(--green) }
.accepted, .broken, .unsettled { --mark: var(--amber) }
.row { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 3fr); gap: 0 1rem; padding: .35rem 0;
  border-top: 1px solid var(--line); content-visibility: auto; contain-intrinsic-size: auto 3.5rem }
.m { display: grid; grid-template-columns: 1fr 1.2fr 1.4fr 2fr; gap: 0 .8rem; align-items: center; --mark: var(--ink) }
.m > :last-child { display: flex; align-items: center; gap: .6em }
.m svg + small { flex: 0 0 6em }
.m.regressed { --mark: var(--red) } .m.noticed { --mark: var(--blue) }
.m.improved { --mark: var(--green) } .m.unsettled { --mark: var(--amber) }
.m b, .m svg, .row em, .rounds, .tag { color: var(--mark) }
.row em { font-size: .8rem; font-style: normal; font-weight: 600 }
.m small, .row p { color: var(--soft); font-size: .8rem; margin: 0 }
@media (max-width: 760px) {
  .row { grid-template-columns: minmax(0, 1fr) }
  .m { display: flex; flex-wrap: wrap; gap: 0 .6rem; margin: .3rem 0; font-size: .9rem }
  .m > :has(svg) { width: 100% }
}
`,GAUGE_KEY="The dot is the change and the bar its interval. The grey line is no change, the dotted one is where a change is noticed, and the red one is the limit.";function readingRow({measure,state,
values,change:change2,limit,noisy,timed}){return html`<div class="m ${state}">
    <code>${short(measure)}</code><span>${short(valuesText({values}))}</span>
    <span><b>${change2}</b>${noisy&&" \u26A0"} <small>${timed&&intervalText(timed)}</small></span>
    <span>${timed&&gaugePlot(timed)}${limit&&html`<small>limit ${limit}</small>`}</span>
  </div>`}function benchmarkRow(finding,anchor){let{benchmark,outcome,readings}=finding,counts=briefCounts(finding),steady=counts.filter(({state})=>state==="same"),shown=[...listedTimings(finding),...counts.
filter(({state})=>state!=="same")],rest=readings.length>0?steady.map(it=>`${it.measure} ${valuesText(it)}`):[gistOf(benchmark)],name=short(benchmark.name);return row(outcome,anchor?html`<a href="#${anchor}">${name}</a>`:
name,[shown.map(readingRow),rest.length>0&&html`<p>${short(rest.join(" \xB7 "))}</p>`])}function acrossRow(measure,across){let isSlower=across.verdict==="slower",state=isSlower?"regressed":across.noticed?
"noticed":"same";return row(isSlower&&across.accepted?"accepted":state,html`<b>Across the board</b>`,html`<div class="m ${state}">
      <code>${short(measure)}</code><span>${counting(across.benchmarks,"benchmark")}</span>
      <span><b>${change(across.median)}</b> <small>${intervalText(across)}</small></span>
      <span>${gaugePlot(across)}<small>limit ${limitText(across)}</small></span>
    </div>`)}function row(outcome,name,figures){return html`<div class="row ${outcome}">
    <div>${name}${outcome!=="same"&&html` <em>${outcome}</em>`}</div><div>${figures}</div>
  </div>`}var FINDING_STYLE=`
section { margin: 1.5rem 0; padding: .8rem clamp(.5rem, 2vw, 1.2rem); border: 1px solid var(--line);
  border-top: 3px solid var(--mark, var(--soft)); border-radius: 6px }
section > details { border-top: 1px solid var(--line) }
.tag { text-transform: capitalize }
`,GROUP_BYTES=5e5;function findingSection(group,result,anchorOf){let[first,...others]=group,{benchmark,outcome}=first,failure=failureOf(benchmark),member=finding=>{let changes=changedReadings(finding).
map(({measure,change:change2})=>`${measure} ${change2}`),summary=html`${short(finding.benchmark.name)} <span class="soft">${short(changes.join(", "))}</span>`;return folded(summary,html`<div id="${anchorOf(
finding)}">${evidence(finding,result,anchorOf(finding))}</div>`)},body=failure===null?[evidence(first,result,anchorOf(first)),others.length>0&&html`<h4>${groupTitle(group)}. The others:</h4>`,within(GROUP_BYTES,
"benchmark",others,member),folded("To reproduce it",block(reproduction(result,namesOf(group))))]:[others.length>0&&html`<p>${groupTitle(group)}: ${nameList(namesOf(group),short)}</p>`,paragraph(MEANINGS[outcome]??
""),block(failure)];return html`<section class="${outcome}" id="${anchorOf(first)}">
    <h3><span class="tag">${outcome}:</span> ${short(benchmark.name)}</h3>${body}
  </section>`}function evidence(finding,result,id){let{benchmark}=finding,{causes,flame_graphs:graphs={}}=benchmark,readings=changedReadings(finding),drawn=(grew(benchmark,"allocations")?["allocations",
"time"]:["time","allocations"]).flatMap(kind=>graphs[kind]?flameGraph(`${id}-${kind}`,kind,graphs[kind],causes):[]);return[readings.map(readingRow),causes.map(cause=>causeLine(cause,result)),drawn,drawn.
length>0&&FLAME_KEY,detailsOf(benchmark,measure=>grew(benchmark,measure)).map(block),readings.map(reading=>{let rounds=roundsOf(benchmark,reading);return rounds&&roundsPlot(reading,rounds)}),paragraph(
[...new Set([...remarksOn(finding),...benchmark.notes])].join(" "))]}function roundsOf(benchmark,{measure,state,timed,ratio}){if(timed)return state==="noticed"&&FOLLOW_CPU.includes(measure)&&grew(benchmark,
"cpu")?void 0:timed;let count=benchmark.counted[measure];if(!count?.ratios)return;let limit=count.fails?1+allowedGrowth(count)/count.baseline:null;return{ratios:count.ratios,median:ratio,interval:null,
notice:null,limit}}function causeLine(cause,result){let anchor=anchorInDiff(result,cause.file,cause.line),place=code(placeText(cause));return html`<p>
    <b>Likely cause:</b> ${anchor?html`<a href="#${anchor}">${place}</a>`:place}${cause.changed&&" (changed)"}
    ${": "}${prose(cause.text)}
  </p>`}var POLICY="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'",STYLE=`
:root { color-scheme: light dark; --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
  --page: #fff; --panel: #f5f6f8; --ink: #1c2128; --soft: #59626d; --line: #d5dae0;
  --red: #c4251c; --blue: #1a64c8; --green: #19763a; --amber: #8f5f00 }
@media (prefers-color-scheme: dark) { :root { --page: #111419; --panel: #1b2027; --ink: #e8ecf1; --soft: #9ba5b1;
  --line: #343c47; --red: #ff8177; --blue: #6cb0ff; --green: #5cc878; --amber: #e5b445 } }
* { box-sizing: border-box }
body { max-width: 76rem; margin: 0 auto; padding: 1.5rem clamp(.6rem, 3vw, 2rem) 4rem; background: var(--page);
  color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; -webkit-text-size-adjust: 100% }
h1 { font-size: clamp(1.25rem, 4vw, 1.6rem); line-height: 1.3; margin: 0 }
h2 { font-size: 1.25rem; margin: 2.5rem 0 .5rem }
h3 { font-size: 1.1rem; margin: 0 0 .5rem }
p, pre, figure { margin: .6rem 0 }
a { color: var(--blue) }
code, pre { font-family: var(--mono); font-size: .88em }
pre { padding: .6rem .8rem; border-radius: 6px; background: var(--panel); overflow-x: auto }
summary { cursor: pointer; padding: .3rem 0 }
.soft { color: var(--soft); font-size: .88rem }
`;function page(title,body,...styles){return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${POLICY}">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${title}</title>
        ${styleSheet([STYLE,...styles].join(""))}
      </head>
      <body>${body}</body>
    </html>`.source}var EXPLAINED=["regressed","error","accepted","noticed","broken","dropped"],FINDINGS_BYTES=15e5,WARNINGS_BYTES=5e4;function renderHtml(result,links={}){let findings=findingsOf(result),anchors=new Map(
allOf(findings,EXPLAINED).map((finding,index)=>[finding,`b${index}`])),anchorOf=finding=>anchors.get(finding)??"",groups=EXPLAINED.flatMap(outcome=>groupsOf(findings,outcome)),sections=within(FINDINGS_BYTES,
"finding",groups,group=>findingSection(group,result,anchorOf)),present=new Set(sections.source.match(/(?<= id=")b\d+(?=")/g)),linked=finding=>present.has(anchorOf(finding))?anchorOf(finding):void 0,[colour,
status]=STATUSES[result.status],verdict=verdictOf(result,findings),body=[html`<h1><span style="color:var(--${colour})">${status}:</span> ${verdict}</h1>`,provenance(result,links),context(result),sections,
allResults(result,findings,linked),diffSection(result)];return page(`Duel: ${verdict}`,body,ROW_STYLE,PLOT_STYLE,FINDING_STYLE,FLAME_STYLE,DIFF_STYLE)}function provenance(result,{run}){let{baseline,candidate,
shard,seconds}=result,base=baseOf(result),facts=[base&&`Baseline ${shortCommit(base)}`,candidate.commit&&`Candidate ${shortCommit(candidate.commit)}`,...LANGUAGES.map(it=>candidate[it]===baseline[it]&&
candidate[it]),shard&&`Shard ${shard.index}/${shard.count}`,seconds>0&&`Took ${duration(seconds*1e9)}`].flatMap(fact=>fact?short(fact):[]);return html`<p class="soft">${["Duel",...facts].join(" \xB7 ")}${run&&
html` · <a href="${run}">See the run</a>`}</p>`}function context(result){let{message,removed,warnings}=result;return[message&&block(message),paragraph(settingsEdit(result,short)),removed.length>0&&html`<p>Removed by this change: ${nameList(
removed,short)}</p>`,within(WARNINGS_BYTES,"remark",[...warnings,...differencesOf(result)],paragraph),paragraph(plainReachSentences(result).join(" "))]}function allResults(result,findings,anchorOf){if(result.
benchmarks.length===0)return;let isTimed=result.benchmarks.some(({timed})=>Object.keys(timed).length>0),advice=findings.unsettled.length>0?[unsettledAdvice(findings.unsettled)]:[];return html`<h2 id="benchmarks">All benchmarks</h2>
    ${isTimed&&html`<p class="soft">${GAUGE_KEY}</p>`}
    ${Object.entries(result.across).map(entry=>acrossRow(...entry))}
    ${allOf(findings).map(finding=>benchmarkRow(finding,anchorOf(finding)))}
    <div class="soft">${paragraph([...caveatsOf(result,findings),...advice].join(" "))}</div>`}export{renderHtml};
