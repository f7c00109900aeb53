import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var UNPRINTABLE=/[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu,NAMED={"\n":"\\n","\r":"\\r","	":"\\t"},COLOUR=/\x1b\[[\d;]*m/g;function spelled(character){return NAMED[character]??`\\u${character.
charCodeAt(0).toString(16).padStart(4,"0")}`}function oneLine(text){return text.replace(UNPRINTABLE,spelled)}function linesOf(text){return text.replace(COLOUR,"").trimEnd().split(/\r\n|[\r\n]/).map(line=>line.
split("	").map(oneLine).join("	"))}function clip(text,most){if(text.length<=most)return text;let half=Math.floor((most-3)/2),start=text.slice(0,half).replace(new RegExp("\\p{Cs}$","u"),""),end=text.slice(
-half).replace(new RegExp("^\\p{Cs}","u"),"");return`${start} \u2026 ${end}`}function flowed(phrases,width){let lines=[];for(let[index,phrase]of phrases.entries()){let text=index<phrases.length-1?`${phrase}\
,`:phrase,last=lines.at(-1);last!==void 0&&last.length+1+text.length<=width?lines[lines.length-1]=`${last} ${text}`:lines.push(text)}return lines}export{oneLine,linesOf,clip,flowed};
