import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{LONGEST_BLOCK,LONGEST_NAME,LONGEST_SENTENCE,QUOTED}from"./chunk-HONE4VGV.js";import{counting}from"./chunk-QPTSBMPX.js";import{clip,linesOf,oneLine}from"./chunk-HQ6PUYLS.js";var Markup=class{constructor(source){this.source=source}source},ENTITIES={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;"};function sourceOf(content){return content instanceof Markup?content.source:Array.
isArray(content)?content.map(sourceOf).join(""):content===!1||content===null||content===void 0?"":String(content).replace(/[&<>"]/g,character=>ENTITIES[character]??"")}function html(parts,...values){return new Markup(
parts.map((part,index)=>part.replace(/\n\s*/g,"")+sourceOf(values[index])).join(""))}function styleSheet(css){return new Markup(`<style>${css}</style>`)}function short(text){return oneLine(clip(text,LONGEST_NAME))}
function code(text){return html`<code>${short(text)}</code>`}function prose(text){let parts=linesOf(clip(text,LONGEST_SENTENCE)).join(" ").split(QUOTED);return html`${parts.map((part,index)=>index%2===
1?code(part):part)}`}function paragraph(text){return text!==""&&html`<p>${prose(text)}</p>`}function block(text){return html`<pre>${linesOf(clip(text,LONGEST_BLOCK)).join(`
`)}</pre>`}function folded(summary,content){return html`<details><summary>${summary}</summary>${content}</details>`}function within(bytes,noun,items,render){let room=bytes,shown=items.flatMap(item=>{if(room<=
0)return[];let markup=html`${render(item)}`;return room-=Buffer.byteLength(markup.source),room<0?[]:markup}),left=items.length-shown.length;return html`${shown}${left>0&&html`<p class="soft">This page has no room for ${counting(
left,`more ${noun}`)}.</p>`}`}function length(share){return`${Number((100*Math.min(1,Math.max(0,share||0))).toFixed(2))}%`}var POLICY="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'",STYLE=`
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
pre { padding: .6rem .8rem; border-radius: 6px; background: var(--panel); white-space: pre-wrap }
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
    </html>`.source}export{html,short,code,prose,paragraph,block,folded,within,length,page};
