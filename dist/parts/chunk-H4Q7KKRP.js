import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var FOR_REGISTRIES=/^(BUNDLE_|(NODE_AUTH|NPM|YARN_NPM_AUTH)_TOKEN$)/;function variablesHolding(token,env){return Object.keys(env).filter(name=>token!==""&&env[name]?.trim()===token&&!FOR_REGISTRIES.test(
name))}export{variablesHolding};
