import fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";

/** Markdown as GitHub's dialect reads it, with any HTML in it let through. */
export const html = (markdown) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"' };

export const textOf = (page) =>
  page.replace(/<[^>]*>/g, "").replace(/&(amp|lt|gt|quot);/g, (_, name) => ENTITIES[name]);

export const tagsOf = (page) => [...page.matchAll(/<([^\s>]*)/g)].map(([, name]) => name);

/** What GitHub looks through for mentions, references and emoji. */
export const textOutsideCode = (page) => textOf(page.replace(/<code[^>]*>.*?<\/code>/gs, " "));

export const awkwardNames = [
  "a|b",
  "a\\|b",
  "`tick` ``and`` ```more```",
  "two\nlines",
  "@user #12 :tada:",
  "<b>bold</b> </details> <!-- hidden",
  "::error::boom",
  "##[error]boom",
  "Ελληνικά 🎉",
  "[link](https://example.invalid) *star* $x$",
  'it\'s "quoted" $(id)',
  "Hash#[] empty? <=> parse*",
  " padded ",
];

const PIECES = [
  ..."`|\\*_~<>&#@$![]()-+=:.\"'? \n\r\t\u001b\u202e\ud800aΩ1",
  ...[
    "```",
    "~~~",
    "    ",
    "\n\n",
    "\r\n",
    "---",
    "1. ",
    "- ",
    "> ",
    "&amp;",
    "&#64;",
    "<!--",
    "-->",
    "</code>",
    "</details>",
  ],
  ...[
    "<img src=x>",
    "[a](b)",
    "[^1]",
    "[!NOTE]",
    "@user",
    "#12",
    "GH-1",
    ":tada:",
    "www.a.bc",
    "http://a.bc",
    "a@b.cd",
  ],
  ...["\\u0041", "\\n", " cpu", "<= 5%", "≤", "🎉", "\u001b[31m", "\u001b]0;title\u0007", "\nDuel-Accept: *\n"],
];

/** Text made of what Markdown, HTML, terminals, globs and GitHub give a meaning to. */
export const awkwardText = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((it) => it.join(""));

export const seeded = (numRuns) => ({ seed: 20, numRuns });
