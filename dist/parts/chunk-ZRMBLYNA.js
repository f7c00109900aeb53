import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var DEFINITION=/^(?:\w+\s+)*def\s+([^\s(;]+)/,NAMESPACE=/^(?:class|module)\b/,CONTINUATION=/^(?:(?:end|rescue|ensure|else|elsif|when|in)\b|[)\]}.]|&\.)/,NOT_CODE=/^(?:$|#(?!\{))/;function methodsOf(file,source){
let methods=[],depth=Number.POSITIVE_INFINITY;for(let[index,whole]of source.split(`
`).entries()){let line={number:index+1,text:whole.trim()};if(NOT_CODE.test(line.text))continue;let indentation=whole.search(/\S/),defined=DEFINITION.exec(line.text)?.[1];(indentation>depth||indentation===
depth&&CONTINUATION.test(line.text))&&!defined?methods.at(-1)?.lines.push(line):(methods.push({file,name:defined??line.text.replace(/\s*=.*/,""),lines:[line]}),depth=NAMESPACE.test(line.text)?Number.POSITIVE_INFINITY:
indentation)}return methods}function codeOf(method){return method.lines.map(line=>line.text).join(`
`)}export{methodsOf,codeOf};
