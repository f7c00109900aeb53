import { type Content, html, styleSheet } from "./markup.ts";

/** Whatever a page holds, the browser runs no script in it and fetches nothing for it. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

const STYLE = `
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
`;

/** A whole document that needs no other file. @param styles Duel's own CSS for the parts of `body`. */
export function page(title: string, body: Content, ...styles: string[]): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${POLICY}">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${title}</title>
        ${styleSheet([STYLE, ...styles].join(""))}
      </head>
      <body>${body}</body>
    </html>`.source;
}
