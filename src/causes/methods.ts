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

const DEFINITION = /^(?:\w+\s+)*def\s+([^\s(;]+)/;
const NAMESPACE = /^(?:class|module)\b/;
const CONTINUATION = /^(?:(?:end|rescue|ensure|else|elsif|when|in)\b|[)\]}.]|&\.)/;
const NOT_CODE = /^(?:$|#(?!\{))/;

/** Splits source by its indentation, which needs no Ruby and serves for templates too. */
export function methodsOf(file: string, source: string): MethodSource[] {
  const methods: MethodSource[] = [];
  let depth = Number.POSITIVE_INFINITY;
  for (const [index, whole] of source.split("\n").entries()) {
    const line = { number: index + 1, text: whole.trim() };
    if (NOT_CODE.test(line.text)) continue;
    const indentation = whole.search(/\S/);
    const defined = DEFINITION.exec(line.text)?.[1];
    const inside = indentation > depth || (indentation === depth && CONTINUATION.test(line.text));
    if (inside && !defined) {
      methods.at(-1)?.lines.push(line);
    } else {
      methods.push({ file, name: defined ?? line.text.replace(/\s*=.*/, ""), lines: [line] });
      depth = NAMESPACE.test(line.text) ? Number.POSITIVE_INFINITY : indentation;
    }
  }
  return methods;
}

export function codeOf(method: MethodSource): string {
  return method.lines.map((line) => line.text).join("\n");
}

/** A file's methods, named as in Ruby's documentation: `Shop#refund`, `Shop::Cart.open`. */
export function namedMethods(file: string, source: string): { name: string; from: number; to: number }[] {
  const rows = source.split("\n");
  let around: { depth: number; name?: string }[] = [];
  return methodsOf(file, source).flatMap(({ name, lines }) => {
    const [{ number: from, text }] = lines;
    const depth = rows[from - 1]?.search(/\S/) ?? 0;
    // `private` is often not indented.
    if (!NAMESPACE.test(text) && !DEFINITION.test(text)) return [];
    around = around.filter((outer) => outer.depth < depth);
    if (NAMESPACE.test(text)) around.push({ depth, name: /^\w+\s+(?:::)?([\w:]+)/.exec(text)?.[1] });
    if (!DEFINITION.test(text)) return [];
    const owner = around.flatMap((outer) => outer.name ?? []).join("::");
    const isSingleton = name.includes(".") || around.at(-1)?.name === undefined;
    const prefix = owner && `${owner}${isSingleton ? "." : "#"}`;
    return { name: prefix + name.replace(/^.*\./, ""), from, to: lines.at(-1)?.number ?? from };
  });
}
