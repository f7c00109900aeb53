import { amount, listed } from "../text/units.ts";

/** The most characters that a list of names may take. */
const LONGEST_LIST = 1000;

/** As many of the names as a line has room for, and at least one. */
export function firstNames(names: string[]): string[] {
  let room = LONGEST_LIST;
  return names.filter(({ length }, index) => {
    room -= length + ", ".length;
    return index === 0 || room >= 0;
  });
}

/** Lists names, as in `a, b and 12 more`. @param show Escapes a name for the place where it is shown. */
export function nameList(names: string[], show: (name: string) => string): string {
  const first = firstNames(names).map((name) => show(name));
  return listed(first.length < names.length ? [...first, `${amount(names.length - first.length)} more`] : first);
}
