import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{clip,linesOf,oneLine}from"./chunk-HQ6PUYLS.js";function defaultStringLength(value){return value.length}function markdownTable(table2,options){let settings=options||{},align=(settings.align||[]).concat(),stringLength=settings.stringLength||defaultStringLength,
alignments=[],cellMatrix=[],sizeMatrix=[],longestCellByColumn=[],mostCellsPerRow=0,rowIndex=-1;for(;++rowIndex<table2.length;){let row2=[],sizes2=[],columnIndex2=-1;for(table2[rowIndex].length>mostCellsPerRow&&
(mostCellsPerRow=table2[rowIndex].length);++columnIndex2<table2[rowIndex].length;){let cell=serialize(table2[rowIndex][columnIndex2]);if(settings.alignDelimiters!==!1){let size=stringLength(cell);sizes2[columnIndex2]=
size,(longestCellByColumn[columnIndex2]===void 0||size>longestCellByColumn[columnIndex2])&&(longestCellByColumn[columnIndex2]=size)}row2.push(cell)}cellMatrix[rowIndex]=row2,sizeMatrix[rowIndex]=sizes2}
let columnIndex=-1;if(typeof align=="object"&&"length"in align)for(;++columnIndex<mostCellsPerRow;)alignments[columnIndex]=toAlignment(align[columnIndex]);else{let code2=toAlignment(align);for(;++columnIndex<
mostCellsPerRow;)alignments[columnIndex]=code2}columnIndex=-1;let row=[],sizes=[];for(;++columnIndex<mostCellsPerRow;){let code2=alignments[columnIndex],before="",after="";code2===99?(before=":",after=
":"):code2===108?before=":":code2===114&&(after=":");let size=settings.alignDelimiters===!1?1:Math.max(1,longestCellByColumn[columnIndex]-before.length-after.length),cell=before+"-".repeat(size)+after;
settings.alignDelimiters!==!1&&(size=before.length+size+after.length,size>longestCellByColumn[columnIndex]&&(longestCellByColumn[columnIndex]=size),sizes[columnIndex]=size),row[columnIndex]=cell}cellMatrix.
splice(1,0,row),sizeMatrix.splice(1,0,sizes),rowIndex=-1;let lines=[];for(;++rowIndex<cellMatrix.length;){let row2=cellMatrix[rowIndex],sizes2=sizeMatrix[rowIndex],cellsInRow=settings.fillRows===!1?Math.
max(1,cellMatrix[rowIndex===1?0:rowIndex].length):mostCellsPerRow;columnIndex=-1;let line=[];for(;++columnIndex<cellsInRow;){let cell=row2[columnIndex]||"",before="",after="";if(settings.alignDelimiters!==
!1){let size=longestCellByColumn[columnIndex]-(sizes2[columnIndex]||0),code2=alignments[columnIndex];if(code2===114)before=" ".repeat(size);else if(code2===99){let half=size/2;size%2?(before=" ".repeat(
half+.5),after=" ".repeat(half-.5)):(before=" ".repeat(half),after=before)}else after=" ".repeat(size)}settings.delimiterStart!==!1&&!columnIndex&&line.push("|"),settings.padding!==!1&&!(settings.alignDelimiters===
!1&&cell==="")&&(settings.delimiterStart!==!1||columnIndex)&&line.push(" "),settings.alignDelimiters!==!1&&line.push(before),line.push(cell),settings.alignDelimiters!==!1&&line.push(after),settings.padding!==
!1&&line.push(" "),(settings.delimiterEnd!==!1||columnIndex!==cellsInRow-1)&&line.push("|")}lines.push(settings.delimiterEnd===!1?line.join("").replace(/ +$/,""):line.join(""))}return lines.join(`
`)}function serialize(value){return value==null?"":String(value)}function toAlignment(value){let code2=typeof value=="string"?value.codePointAt(0):0;return code2===67||code2===99?99:code2===76||code2===
108?108:code2===82||code2===114?114:0}var LONGEST_NAME=300,LONGEST_SENTENCE=1500,LONGEST_BLOCK=6e3,PUNCTUATION=/[!-/:-@[-`{-~]/g,LIVE=/[@$]|[#!%]\d|gh-\d|:\/\/|www\.|:[\w+-]+:/i,QUOTED=/(?<=^|[ (])`([^`]+)`(?=$|[ .,;:)])/;function entity(character){
return`&#${character.charCodeAt(0)};`}function fenceFor(text,shortest){let longest=(text.match(/`+/g)??[]).reduce((most,run)=>Math.max(most,run.length),0);return"`".repeat(Math.max(shortest,longest+1))}
function htmlCode(text){return`<code>${oneLine(clip(text,LONGEST_NAME)).replace(PUNCTUATION,entity)}</code>`}function code(text){if(text.includes("|")||text.trim()==="")return htmlCode(text);let shown=oneLine(
clip(text,LONGEST_NAME)),fence=fenceFor(shown,1),padding=/^[ `]|[ `]$/.test(shown)?" ":"";return fence+padding+shown+padding+fence}function word(text){return LIVE.test(text)?htmlCode(text):text.replace(
/[\\`*_[\]<>&~#]/g,"\\$&").replaceAll("|",entity)}function prose(text){return linesOf(clip(text,LONGEST_SENTENCE)).join(" ").trim().split(QUOTED).map((part,index)=>index%2===1?code(part):part.replace(
/\S+/g,word)).join("").replace(/^(\d*)([-+=.:)])(?!\d)/,"$1\\$2")}function block(text,language="text",most=LONGEST_BLOCK){let shown=linesOf(clip(text,most)).join(`
`),fence=fenceFor(shown,3);return`${fence}${language}
${shown}
${fence}`}function table(rows,align){return markdownTable(rows,{align:[...align],alignDelimiters:!1})}function paragraphs(...blocks){return blocks.filter(Boolean).join(`

`)}export{LONGEST_NAME,LONGEST_SENTENCE,LONGEST_BLOCK,QUOTED,code,prose,block,table,paragraphs};
