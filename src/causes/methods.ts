import { blankComments, syntaxOf } from "./syntax.ts";

export interface Line {
  number: number;
  /** The line's text, without its indentation. */
  text: string;
}

/** A method's code, or a statement outside methods: a constant, a route, a template's element. */
export interface MethodSource {
  file: string;
  /** The method's name. A statement is named by its first line, up to any `=`. */
  name: string;
  /** The lines of code, without comments and blank lines. */
  lines: [Line, ...Line[]];
}

/** The later lines of a string are taken to be indented this far, so that they stay in their statement. */
const IN_STRING = `\n${" ".repeat(200)}`;

/** Splits source by its indentation, which needs no parser and serves for templates too. */
export function methodsOf(file: string, source: string): MethodSource[] {
  const syntax = syntaxOf(file);
  const code = blankComments(syntax, source, (literal) => literal.replaceAll("\n", IN_STRING));
  const methods: MethodSource[] = [];
  let open: { method: MethodSource; depth: number }[] = [];
  for (const [index, whole] of code.split("\n").entries()) {
    const line = { number: index + 1, text: whole.trim() };
    if (syntax.notCode.test(line.text)) continue;
    const indentation = whole.search(/\S/);
    const defined = syntax.defines(line.text);
    open = open.filter(
      ({ depth }) => indentation > depth || (indentation === depth && syntax.continuation.test(line.text)),
    );
    const around = open.at(-1)?.method;
    if (around && !defined) {
      around.lines.push(line);
      continue;
    }
    const method: MethodSource = { file, name: defined ?? line.text.replace(/\s*=.*/, ""), lines: [line] };
    methods.push(method);
    if (!syntax.nests) open = [];
    if (!syntax.namespace?.test(line.text)) open.push({ method, depth: indentation });
  }
  return methods;
}

export function codeOf(method: MethodSource): string {
  return method.lines.map((line) => line.text).join("\n");
}

/** A file's methods, named as in their language's documentation: `Shop#refund`, `Shop::Cart.open`, `Parser.Parse`. */
export function namedMethods(file: string, source: string): { name: string; from: number; to: number }[] {
  const syntax = syntaxOf(file);
  const rows = source.split("\n");
  let around: { depth: number; name?: string }[] = [];
  return methodsOf(file, source).flatMap(({ name, lines }) => {
    const [{ number: from, text }] = lines;
    const depth = rows[from - 1]?.search(/\S/) ?? 0;
    const namespace = syntax.namespace?.exec(text);
    // Ruby's `private` is often not indented.
    if (!namespace && !syntax.defines(text)) return [];
    around = around.filter((outer) => outer.depth < depth);
    if (namespace) around.push({ depth, name: namespace[1] });
    if (!syntax.defines(text)) return [];
    const owners = around.map((outer) => outer.name);
    return { name: syntax.qualify(name, owners), from, to: lines.at(-1)?.number ?? from };
  });
}
