import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{check}from"./chunk-BJYCIJNC.js";var Given=class{constructor(raw,labelOf,env){this.raw=raw;this.labelOf=labelOf;this.env=env}raw;labelOf;env;label(name){return isEmpty(this.raw[name])?variableOf(name):this.labelOf(name)}one(name,schema){
let value=this.find(name);if(value!==void 0)return check(schema,value,this.label(name))}find(name){let value=[this.raw[name],this.env[variableOf(name)]].find(value2=>!isEmpty(value2));return Array.isArray(
value)?value.filter(item=>!isEmpty(item)):value}};function variableOf(name){return`DUEL_${name.toUpperCase().replaceAll("-","_")}`}function isEmpty(value){return String(value??"").trim()===""}export{Given};
