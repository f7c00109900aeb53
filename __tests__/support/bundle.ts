/** The end-to-end tests run dist/, so it is rebuilt first. */
export async function setup() {
  await import("../../.ci/bundle.js");
}
