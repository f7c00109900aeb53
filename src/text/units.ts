type Scale = [size: number, symbol: string][];

const TIME: Scale = [
  [1, "ns"],
  [1e3, "µs"],
  [1e6, "ms"],
  [1e9, "s"],
];

const SIZE: Scale = [
  [1, "B"],
  [2 ** 10, "KiB"],
  [2 ** 20, "MiB"],
  [2 ** 30, "GiB"],
];

/** With exactly `decimals` places and commas between thousands. Intl would do it, but takes 15 ms to start. */
export function fixed(value: number, decimals: number): string {
  const [whole = "", fraction] = value.toFixed(decimals).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction === undefined ? "" : `.${fraction}`);
}

/** Three significant digits, and every digit before the point: `0.0421`, `9.10`, `5,120`. */
export function figure(value: number): string {
  if (value === 0) return "0";
  const magnitude = Math.floor(Math.log10(Math.abs(Number(value.toPrecision(3)))));
  return fixed(value, Math.min(6, Math.max(0, 2 - magnitude)));
}

/** A count, which may be an average: `20`, `0.005`, `1,200.5`. */
export function amount(value: number): string {
  const shown = Math.abs(value) < 1 ? figure(value) : fixed(value, 2);
  return shown.includes(".") ? shown.replace(/\.?0+$/, "") : shown;
}

/** An average count, without the decimals that mean nothing beside its size: `17,863`, `12.5`, `1.06`, `0.016`. */
export function rounded(value: number): number {
  const size = Math.abs(value);
  return Number(size < 0.1 ? value.toPrecision(2) : value.toFixed(size < 10 ? 2 : size < 100 ? 1 : 0));
}

/** An average count. One that is barely below zero, as when a few stray objects were freed, is zero. */
export function withoutDrift(value: number): number {
  return value < 0 && value > -0.3 ? 0 : value;
}

function scaled(value: number, scale: Scale): string {
  const [size, symbol] = scale.findLast(([from]) => Math.abs(value) >= from * 0.9995) ?? scale[0] ?? [1, ""];
  return `${symbol === "B" ? amount(value) : figure(value / size)} ${symbol}`;
}

export function duration(nanoseconds: number): string {
  return scaled(nanoseconds, TIME);
}

export function bytes(count: number): string {
  return scaled(count, SIZE);
}

/** 0.052 is `5.2%`, and 0.99 is `99%`. */
export function percent(share: number): string {
  return `${amount(Number((share * 100).toFixed(2)))}%`;
}

/** A ratio as the change that it is: 1.08 is `+8.0%`. */
export function change(ratio: number): string {
  const size = Math.abs(ratio - 1) * 100;
  const shown = fixed(size, size < 99.95 ? 1 : 0);
  return `${shown === "0.0" ? "" : ratio > 1 ? "+" : "−"}${shown}%`;
}

/** `1 error`, `2,000 errors`. */
export function counting(count: number, one: string, many = `${one}s`): string {
  const shown = amount(count);
  return `${shown} ${shown === "1" ? one : many}`;
}

/** `a, b and c` */
export function listed(phrases: string[]): string {
  return phrases.length > 1 ? `${phrases.slice(0, -1).join(", ")} and ${phrases.at(-1)}` : phrases.join("");
}
