import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{KEYS,settingOf}from"./chunk-BJYCIJNC.js";var DEFAULTS=Object.fromEntries(KEYS.map(key=>[key,settingOf(key).default]).filter(([,value])=>value!==void 0));function resolveSettings(options,files){let configured={...DEFAULTS,...files},added=KEYS.
filter(key=>settingOf(key).list==="adds").map(key=>[key,[...itemsOf(configured,key),...itemsOf(options,key)]]);return{...configured,...options,...Object.fromEntries(added)}}function itemsOf(settings,key){
return[settings[key]??[]].flat()}export{resolveSettings,itemsOf};
