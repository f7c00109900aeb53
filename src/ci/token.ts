const FOR_REGISTRIES = /^(BUNDLE_|(NODE_AUTH|NPM|YARN_NPM_AUTH)_TOKEN$)/;

/**
 * The names of the variables to keep from builds and benchmarks because they hold the step's token. A credential that
 * the job gave to a package manager is not among them.
 */
export function variablesHolding(token: string, env: NodeJS.ProcessEnv): string[] {
  return Object.keys(env).filter((name) => token !== "" && env[name]?.trim() === token && !FOR_REGISTRIES.test(name));
}
