/** Just enough of a language's syntax to find its functions and its lines of code. Patterns see a line unindented. */
export interface Syntax {
  /** Matches each comment, as its first group, and each string, so that a comment's mark inside one is passed over. */
  tokens?: RegExp;
  /** A line that is blank or all comment, of those that `tokens` leaves. */
  notCode: RegExp;
  /** The name of the function that a line starts. */
  defines(line: string): string | undefined;
  /** A line that starts a class or a module. The first group is its name, if it has one. */
  namespace?: RegExp;
  /** A line that belongs to the statement above it, though it is indented no further. */
  continuation: RegExp;
  /** A line that only opens, divides or closes other code. */
  structure: RegExp;
  /** Whether a function goes on after one that is defined inside it. */
  nests: boolean;
  indentationMatters?: boolean;
  /** A function's full name, given the classes around it from the outermost. */
  qualify(name: string, owners: (string | undefined)[]): string;
}

const dotted: Syntax["qualify"] = (name, owners) => [...owners, name].filter(Boolean).join(".");

const BLANK = /^$/;

/** It serves for templates too, and for any file in a language that is not listed here. */
const RUBY: Syntax = {
  notCode: /^(?:$|#(?!\{))/,
  defines: (line) => /^(?:\w+\s+)*def\s+([^\s(;]+)/.exec(line)?.[1],
  namespace: /^(?:class|module)\b(?:\s+(?:::)?([\w:]+))?/,
  continuation: /^(?:(?:end|rescue|ensure|else|elsif|when|in)\b|[)\]}.]|&\.)/,
  structure:
    /^(?:<%-?|-)?(?:(?:end|else|begin|ensure|then|do)\b|[\s)\]},;])*(?:-?%>|#(?!\{).*)?$|^(?:<%-?\s*)?rescue\b(?!.*(?:;|\bthen\b))/,
  nests: false,
  qualify(name, owners) {
    const owner = owners.filter(Boolean).join("::");
    const isSingleton = name.includes(".") || owners.at(-1) === undefined;
    return (owner && `${owner}${isSingleton ? "." : "#"}`) + name.replace(/^.*\./, "");
  },
};

const GO: Syntax = {
  // A directive, such as //go:noinline, is no comment to the compiler.
  tokens: /(\/\/(?!go:|export |line ).*|\/\*[\s\S]*?\*\/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/g,
  notCode: BLANK,
  defines(line) {
    const [, receiver, name] = /^func\s+(?:\((?:\S+\s+)?\*?(\w+)[^)]*\)\s*)?([\p{L}\d_]+)[([]/u.exec(line) ?? [];
    return name && dotted(name, [receiver]);
  },
  continuation: /^(?:[)\]}]|\w+:$)/,
  structure: /^(?:else\b|\w+:$|[\s()\]{},;])*$/,
  nests: true,
  qualify: dotted,
};

const JAVASCRIPT_FUNCTIONS = [
  /^(?:export\s+)?(?:default\s+)?(?:async\s+)?function\b\s*\*?\s*([\w$]+)/,
  /^(?:export\s+)?(?:(?:const|let|var|static|readonly|private|public)\s+)*([\w$#.]+)\s*(?::[^=]+)?[=:]\s*(?:async\s*)?(?:function\b|(?:<.*>)?\(.*\)\s*(?::.+)?=>|[\w$]+\s*=>)/,
  /^(?:(?:static|async|get|set|public|private|protected|override)\s+)*\*?\s*(?!(?:if|for|while|switch|catch|with|function|return|await)\b)([\w$#]+)\s*(?:<.*>)?\([^"'`()]*\)\s*(?::.+)?\{$/,
];

const JAVASCRIPT: Syntax = {
  // A comment must follow a space or a bracket, so that the same marks inside a regular expression seldom count.
  tokens: /((?<![^\s(,;{])(?:\/\/.*|\/\*[\s\S]*?\*\/))|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[\s\S]|[^`\\])*`/g,
  notCode: BLANK,
  defines: (line) => JAVASCRIPT_FUNCTIONS.map((pattern) => pattern.exec(line)?.[1]).find(Boolean),
  namespace: /^(?:export\s+)?(?:default\s+)?(?:abstract\s+)?class\b(?:\s+([\w$]+))?/,
  continuation: /^(?:(?:else|catch|finally)\b|[)\]}{.?:>])/,
  structure: /^(?:(?:else|try|finally|do)\b|[\s()[\]{},;])*$/,
  nests: true,
  qualify: dotted,
};

const PYTHON: Syntax = {
  // A string that comes first in a file, a class or a function is its documentation.
  tokens:
    /(#.*|(?=r?"""|r?''')(?<=^\s*|:[ \t\r]*\n\s*)r?(?:"""[\s\S]*?"""|'''[\s\S]*?''')(?=[ \t\r]*(?:\n|$)))|"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  notCode: BLANK,
  defines: (line) => /^(?:async\s+)?def\s+([\p{L}\d_]+)/u.exec(line)?.[1],
  namespace: /^class\s+([\p{L}\d_]+)/u,
  continuation: /^(?:(?:else|elif|except|finally)\b|[)\]}])/,
  structure: /^(?:(?:else|try|finally)\b|[\s)\]},:])*$/,
  nests: true,
  indentationMatters: true,
  qualify: dotted,
};

const BY_NAME: [RegExp, Syntax][] = [
  [/\.rb$/, RUBY],
  [/\.go$/, GO],
  [/\.[cm]?[jt]sx?$/, JAVASCRIPT],
  [/\.py$/, PYTHON],
];

/** Whether a file is in one of the languages here, and is no template. */
export function hasKnownSyntax(file: string): boolean {
  return BY_NAME.some(([pattern]) => pattern.test(file));
}

export function syntaxOf(file: string): Syntax {
  return BY_NAME.find(([pattern]) => pattern.test(file))?.[1] ?? RUBY;
}

/** The text less its comments, with every line still at its number. @param string Rewrites each string literal. */
export function blankComments({ tokens }: Syntax, text: string, string = (literal: string) => literal): string {
  if (!tokens) return text;
  return text.replace(tokens, (found, comment?: string) => (comment ? comment.replace(/[^\n]/g, "") : string(found)));
}
