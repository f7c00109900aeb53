import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{amount}from"./chunk-NAHEWHN6.js";var DEEPEST=32;function excessOf(json,mostValues){let depth=0,values=0,quoted=!1;for(let index=0;index<json.length;index++){let character=json[index];if(character==='"')quoted=!quoted;else if(character===
"\\")index++;else{if(quoted)continue;if(character==="]"||character==="}")depth--;else if(character==="["||character==="{"||character===","){if(character!==","&&++depth>DEEPEST)return`is nested more th\
an ${DEEPEST} deep.`;if(++values>mostValues)return`has more than the limit of ${amount(mostValues)} values.`}}}}export{excessOf};
