import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{check,settingOf}from"./chunk-BJYCIJNC.js";import{CannotCompare}from"./chunk-MTZURCU3.js";function readValue(key,value,label){let{rule,list,words}=settingOf(key);if(!list)return check(rule,value,label);let lines=typeof value=="string"&&value.trim()!==""?value.split(/[\r\n]/):void 0,split=item=>words&&
typeof item=="string"?item.match(/[^\s,]+/g)??item:item,items=(lines?.filter(line=>line.trim())??[value].flat()).flatMap(split).map(item=>check(rule,item,label));return key==="commands"&&checkNamesDiffer(
items,label),items}function readEach(keys,read){let values={},mistakes=[];for(let key of keys)try{let value=read(key);value!==void 0&&(values[key]=value)}catch(error){if(!(error instanceof CannotCompare))
throw error;mistakes.push(error.message)}if(mistakes.length>0)throw new CannotCompare(mistakes.join(`
`));return values}function checkNamesDiffer(commands,label){let names=new Set;for(let{name}of commands){if(names.has(name))throw new CannotCompare(`${label} names ${JSON.stringify(name)} twice.`);names.
add(name)}}export{readValue,readEach};
