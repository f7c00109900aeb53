const C_FAMILY = /\.(c|cc|cpp|cxx|c\+\+|m|mm|(h|hh|hpp|hxx|h\+\+)(\.in)?|inc|inl|ipp|tpp|tcc|def)$/i;
/** Other compiled languages, and the inputs of programs that write C. */
const OTHER_SOURCE = /\.(s|sx|asm|go|rs|zig|pyx|pxd|rl|re|y|yy|ypp|l|ll|lex|gperf|[ch]\.erb)$/i;
const RECIPE_KIND = /\.(mk|mak|cmake|gypi?|zon)$/i;
const RECIPE_NAME =
  /(^|\/)(extconf\.rb|depend|rakefile(\.rb)?|(gnu)?makefile(\.(am|in))?|configure(\.ac)?|CMake(Lists\.txt|Presets\.json)|meson\.build|Cargo\.(toml|lock)|\.cargo\/config(\.toml)?|rust-toolchain(\.toml)?|go\.(mod|sum|work)|default\.pgo)$/i;

/** Whether a file is of a kind that decides what a compiler makes: source code, or a recipe for building it. */
export function isNativeSource(path: string): boolean {
  return [C_FAMILY, OTHER_SOURCE, RECIPE_KIND, RECIPE_NAME].some((kind) => kind.test(path));
}

/** Whether a file is C, C++ or Objective-C, or is included by them. */
export function isCFamily(path: string): boolean {
  return C_FAMILY.test(path);
}
