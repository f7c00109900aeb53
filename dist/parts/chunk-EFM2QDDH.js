import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{check}from"./chunk-R7CUXLT5.js";var Given=class{constructor(raw,labelOf,env){this.raw=raw;this.labelOf=labelOf;this.env=env}raw;labelOf;env;label(name){return isEmpty(this.raw[name])?variableOf(name):this.labelOf(name)}one(name,schema){
let value=this.find(name);if(value!==void 0)return check(schema,typeof value=="string"?value.trim():value,this.label(name))}many(name,schema){let value=this.find(name);if(value!==void 0)return(Array.isArray(
value)?value:String(value).split(/[\r\n]/)).filter(item=>!isEmpty(item)).map(item=>check(schema,item.trim(),this.label(name)))}find(name){return[this.raw[name],this.env[variableOf(name)]].find(value=>!isEmpty(
value))}};function variableOf(name){return`DUEL_${name.toUpperCase().replaceAll("-","_")}`}function isEmpty(value){return String(value??"").trim()===""}export{Given};
