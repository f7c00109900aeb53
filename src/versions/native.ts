const NATIVE = /\.(c|cc|cpp|cxx|h|hh|hpp|hxx|go|rs|zig|s)$|(^|\/)(Cargo\.(toml|lock)|extconf\.rb)$/i;

export function isNativeSource(path: string): boolean {
  return NATIVE.test(path);
}
