import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{Given}from"./chunk-EFM2QDDH.js";import{RULES,flag,namedCommand,pattern,readAll,secondsOrNone,shard,text}from"./chunk-R7CUXLT5.js";import{ifReadable,isFolder}from"./chunk-5JE4WZ2H.js";
import{CannotCompare}from"./chunk-MTZURCU3.js";import{realpathSync,statSync}from"node:fs";import{join,resolve}from"node:path";function parseOptions(raw,label,env=process.env){let given=new Given(raw,label,env),project=projectOf(given);return{...readAll({base:()=>given.one("base",text),force:()=>given.one("force",flag),filter:()=>given.
one("filter",pattern),shard:()=>given.one("shard",shard),limit:()=>given.one("limit",RULES.limit),notice:()=>given.one("notice",RULES.limit),strict:()=>given.one("strict",flag),confidence:()=>given.one(
"confidence",RULES.confidence),timeout:()=>given.one("timeout",RULES.timeout),timeLimit:()=>given.one("time-limit",RULES.timeLimit),warm:()=>given.one("warm",RULES.warm),causes:()=>given.one("causes",
secondsOrNone),jobs:()=>given.one("jobs",RULES.jobs),processes:()=>given.one("processes",RULES.processes),ruby:()=>rubyOf(given),config:()=>configOf(given,project),build:()=>given.one("build",text),gemfile:()=>given.
one("gemfile",text),scripts:()=>given.many("scripts",text),watch:()=>given.many("watch",text),ignore:()=>given.many("ignore",text),commands:()=>commandsOf(given),comment:()=>given.one("comment",RULES.
comment),failOn:()=>given.one("fail-on",RULES.failOn),acceptLabel:()=>given.one("accept-label",text)}),project}}function projectOf(given){let folder=given.one("candidate",text)??".";if(isFolder(folder))
return realpathSync(folder);throw new CannotCompare(`${given.label("candidate")} must be a folder, and ${resolve(folder)} is not one.`)}function rubyOf(given){let ruby=given.one("ruby",text);return ruby===
"version_file"?"version-file":ruby?.includes("/")?resolve(ruby):ruby}function configOf(given,project){let named=given.one("config",text),paths=named===void 0?[join(project,".duel.rb")]:[resolve(project,
named),resolve(named)],found=paths.find(path=>ifReadable(()=>statSync(path).isFile()));if(found||named===void 0)return found;throw new CannotCompare(`${given.label("config")} must be a file, and ${paths[0]}\
 is not one.`)}function commandsOf(given){let commands=given.many("command",namedCommand),names=new Set;for(let{name}of commands??[]){if(names.has(name))throw new CannotCompare(`${given.label("command")}\
 names ${JSON.stringify(name)} twice.`);names.add(name)}return commands}export{parseOptions};
