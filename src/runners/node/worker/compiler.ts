// TypeScript's compiler is bundled apart from the worker, which loads it only for a file that is not in the cache.
// @ts-expect-error: The package declares these types under its main entry, which would add megabytes to the bundle.
import bundled from "@ts-morph/common/dist/typescript.js";

const ts: typeof import("@ts-morph/common").ts = bundled;

/** Gives JavaScript with an inline source map. @param options As in a tsconfig.json. */
export function transpile(source: string, fileName: string, options: object): string {
  const compilerOptions = ts.convertCompilerOptionsFromJson({ ...options, inlineSourceMap: true }, ".").options;
  const { outputText, diagnostics = [] } = ts.transpileModule(source, {
    fileName,
    compilerOptions,
    reportDiagnostics: true,
  });
  const { file, start = 0, messageText = "" } = diagnostics.find((diagnostic) => diagnostic.file) ?? {};
  if (!file) return outputText;
  const line = file.getLineAndCharacterOfPosition(start).line + 1;
  throw new SyntaxError(`${fileName}:${line}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`);
}
