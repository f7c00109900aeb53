import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
function statusOf({benchmarks,across}){return Object.values(across).some(({verdict,accepted})=>verdict==="slower"&&!accepted)||benchmarks.some(({passed})=>!passed)?"failed":benchmarks.every(({skipped})=>skipped!==
null)?"nothing_to_compare":"passed"}export{statusOf};
