import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var NAME=/^(?:(ruby|jruby|truffleruby(?:\+graalvm)?)(?:-|$))?(?:v?(\d+(?:\.\d+)*)(?:-?p\d+|([-.](?:preview|rc|dev)\d*))?|(head|dev|debug|asan)|latest)?$/;function parseRubyName(text){let match=text?NAME.
exec(text.toLowerCase()):null;if(!match)return;let[,engine="ruby",numbers="",prerelease="",head]=match;return{engine,version:head??numbers+prerelease}}function isRelease(wanted,version){return wanted===
""||version===wanted||version.startsWith(`${wanted}.`)}function isAtLeast(oldest,version){let numbers=version.split(".").map(part=>Number.parseInt(part,10));return(oldest.split(".").map((part,index)=>(numbers[index]??
0)-Number(part)).find(difference=>difference!==0)??0)>=0}function matchesName(ruby,name){let wanted=parseRubyName(name);return wanted?.engine.replace("+graalvm","")===ruby.engine&&isRelease(wanted.version,
ruby.version)}export{parseRubyName,isRelease,isAtLeast,matchesName};
