import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{normalize}from"node:path";function shellWord(text){return/^[\w./:=+,-]+$/.test(text)?text:`'${text.replaceAll("'","'\\''")}'`}function pathsIn(command){return[...[...command.matchAll(/"([^"]+)"|'([^']+)'/g)].
map(([,double,single])=>double??single??""),...command.match(/[^\s"'`=;|&<>()]+/g)??[]].map(word=>normalize(word).replace(/(?<=.)\/$/,""))}export{shellWord,pathsIn};
