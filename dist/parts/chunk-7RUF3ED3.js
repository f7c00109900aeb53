import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{check}from"./chunk-62P3Y7BK.js";var Given=class{constructor(raw,labelOf,env){this.raw=raw;this.labelOf=labelOf;this.env=env}raw;labelOf;env;label(name){return isEmpty(this.raw[name])?variableOf(name):this.labelOf(name)}one(name,schema){
let value=this.find(name);if(value!==void 0)return check(schema,value,this.label(name))}find(name){let value=[this.raw[name],this.env[variableOf(name)]].find(value2=>!isEmpty(value2));return Array.isArray(
value)?value.filter(item=>!isEmpty(item)):value}};function variableOf(name){return`DUEL_${name.toUpperCase().replaceAll("-","_")}`}function isEmpty(value){return String(value??"").trim()===""}import{randomUUID}from"node:crypto";function withoutCommands(text){if(!/::|##\[/.test(text))return text;let token=randomUUID();return`::stop-commands::${token}
${text}
::${token}::`}export{withoutCommands,Given};
