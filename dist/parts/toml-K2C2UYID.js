import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{readEach,readValue}from"./chunk-5EFV4J7C.js";import{diffChars}from"./chunk-BFH2N3VS.js";import{KEYS,keysIn,nameIn,quoted,settingOf}from"./chunk-BJYCIJNC.js";import"./chunk-TLUYBAED.js";
import{TomlError,parse}from"./chunk-M7CI474U.js";import"./chunk-5TFA2X4C.js";import{CannotCompare,reasonOf}from"./chunk-MTZURCU3.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";import{isUtf8}from"node:buffer";import{readFileSync,statSync}from"node:fs";function nearestName(typed,names){let shareOf=name=>2*diffChars(typed,name,{ignoreCase:!0}).filter(({added,removed})=>!added&&!removed).reduce((letters,{count})=>letters+count,0)/(typed.length+name.length);
return names.filter(name=>typed.length<3*name.length).map(name=>({name,share:shareOf(name)})).filter(({share})=>share>=.6).sort((one,other)=>other.share-one.share)[0]?.name}var MOST_BYTES=1e6,MOST_UNKNOWN_KEYS=10,KEY_BY_NAME=new Map(keysIn("toml").map(key=>[nameIn("toml",key),key]));function readToml(path,file){let table=parseToml(readText(path,file),file),unknown=Object.
keys(table).filter(name=>!KEY_BY_NAME.has(name));if(unknown.length>0){let mistakes=unknown.slice(0,MOST_UNKNOWN_KEYS).map(name=>`${file}: ${whyUnknown(name)}`);throw new CannotCompare(mistakes.join(`
`))}return readEach(keysIn("toml"),key=>{let name=nameIn("toml",key);return table[name]===void 0?void 0:readSetting(key,table[name],`${file}: ${name}`)})}function readText(path,file){let bytes;try{statSync(
path).size<=MOST_BYTES&&(bytes=readFileSync(path))}catch(error){throw new CannotCompare(`Cannot read ${file} (${reasonOf(error)}).`)}if(!bytes)throw new CannotCompare(`${file} is larger than 1 MB, whi\
ch is too large for a file of settings.`);if(!isUtf8(bytes)||bytes.includes(0))throw new CannotCompare(`${file} is not UTF-8 text. Save it as UTF-8.`);return new TextDecoder().decode(bytes).replaceAll(
`\r
`,`
`)}function parseToml(text,file){try{return parse(text)}catch(error){if(!(error instanceof TomlError))throw error;let reason=error.message.split(`
`)[0]?.replace("Invalid TOML document: ","");throw new CannotCompare(`${file}:${error.line}: this is not valid TOML (${reason}, at column ${error.column}).`)}}function whyUnknown(name){if(KEYS.some(key=>nameIn(
"toml",key)===name))return`${name} describes a single run, so it cannot be set in a file. Give it as a flag or an input.`;let names=[...KEY_BY_NAME.keys()],nearest=nearestName(name,names),advice=nearest?
`Did you mean ${nearest}?`:`The settings are ${names.join(", ")}.`;return`there is no setting ${quoted(name)}. ${advice}`}function readSetting(key,value,label){return value===!1&&settingOf(key).canBeOff?
null:readValue(key,key==="commands"&&isTable(value)?commandsIn(value,label):value,label)}function isTable(value){return typeof value=="object"&&!Array.isArray(value)&&!(value instanceof Date)}function commandsIn(table,label){
return Object.entries(table).map(([name,command])=>{if(typeof command=="string")return{name,command};let advice=KEY_BY_NAME.has(name)?` To set ${name}, move its line above [commands].`:" A name that h\
as a dot needs quotes too.";throw new CannotCompare(`${label}: ${quoted(name)} must be a shell command in quotes.${advice}`)})}export{readToml};
