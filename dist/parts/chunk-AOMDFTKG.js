import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{withoutCommands}from"./chunk-JM6FNZ5D.js";import{redact}from"./chunk-ZDW6I6X3.js";import{stoppedResult}from"./chunk-ZDXZNT3Z.js";import{linesOf}from"./chunk-HQ6PUYLS.js";
import{CannotCompare}from"./chunk-MTZURCU3.js";function guardStreams(){for(let stream of[process.stdout,process.stderr])stream.on("error",()=>{})}async function printRaw(text){let error=await write(process.stdout,text);if(error&&error.code!=="EPIP\
E")throw new CannotCompare(`Cannot write to standard output: ${error.message}.`)}async function print(text){text&&await printRaw(forLog(text))}async function complain(message){await write(process.stderr,
forLog(`duel: ${linesOf(message).join(`
`)}`))}function complainOf(error){return complain(redact(stoppedResult(error).message??"",process.env))}function forLog(text){return`${process.env.GITHUB_ACTIONS?withoutCommands(text.trimEnd()):text.trimEnd()}\

`}function inColor(stream){return!!stream.isTTY&&stream.hasColors()}function write(stream,text){return new Promise(resolve=>stream.write(text,resolve))}export{guardStreams,printRaw,print,complain,complainOf,forLog,inColor};
