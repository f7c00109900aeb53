import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{createInterface}from"node:readline";var Channel=class{constructor(socket){this.socket=socket;let lines=createInterface({input:socket,crlfDelay:Number.POSITIVE_INFINITY});lines.on("line",line=>this.
receive(line)),lines.on("close",()=>this.abandon()),socket.on("close",()=>this.abandon()),lines.on("error",()=>this.abandon()),socket.on("error",()=>this.abandon())}socket;waiting=[];open=!0;ask(request){
return this.open?(this.socket.write(`${JSON.stringify(request)}
`),new Promise(resolve=>this.waiting.push(resolve))):Promise.resolve(void 0)}end(){this.socket.end()}abandon(){this.open=!1,this.socket.destroy();for(let resolve of this.waiting.splice(0))resolve(void 0)}receive(line){
try{let answer=JSON.parse(line);this.waiting.shift()?.(answer)}catch{this.abandon()}}};export{Channel};
