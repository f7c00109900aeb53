import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{parse}from"./chunk-M7CI474U.js";import{isAtLeast,isRelease,parseRubyName}from"./chunk-ISWH6JXJ.js";import{isProgram}from"./chunk-XF7UVOYC.js";import{run,within}from"./chunk-RQVDF6WI.js";
import{entryAt,namesIn,textOf,upFrom}from"./chunk-5JE4WZ2H.js";import{CannotCompare,NothingToCompare,messageOf}from"./chunk-MTZURCU3.js";import{object,string,union,unknown}from"./chunk-BVW4FBYX.js";var DEEPEN="Fetch all history: `fetch-depth: 0` for actions/checkout, `GIT_DEPTH: 0` on GitLab.";function isPath(base){return/^\.{0,2}\//.test(base)}function commitOf(git,ref){return git.ask("rev-pars\
e","--verify","--quiet","--end-of-options",`${ref}^{commit}`)}async function shallowAdvice(git){return await git.ask("rev-parse","--is-shallow-repository")==="true"?` This clone is shallow. ${DEEPEN}`:
""}function forkPoint(git,...refs){return mergeBase(git,"HEAD",refs)}async function mergeBase(git,tip,refs){let commit=await git.ask("merge-base","--end-of-options",tip,...refs);if(commit)return commit;
let name=refs[0]?.replace(/^refs\/(heads|remotes)\//,"");throw new CannotCompare(`${tip} and ${name} have no commit in common. ${DEEPEN} Or name a baseline with --base.`)}async function mainBranchOf(git,named){
let rows=(await git.ask("for-each-ref","--format=%(refname) %(symref) %(HEAD)","refs/heads","refs/remotes")??"").split(`
`).map(line=>line.split(" ")),known=new Set(rows.map(([ref])=>ref)),current=rows.find(([,,head])=>head==="*")?.[0],origins=rows.find(([ref])=>ref==="refs/remotes/origin/HEAD")?.[1]?.replace("refs/remo\
tes/origin/","");for(let name of named?[named]:[...origins?[origins]:[],"main","master"]){let refs=["refs/remotes/origin/","refs/heads/","refs/remotes/","refs/remotes/upstream/",""].map(place=>place+name).
filter(ref=>known.has(ref)),others=refs.filter(ref=>ref!==current);if(refs.length>0)return{name,refs:others.length>0?others:refs}}}async function leftMainAt(git,mainBranch,tip="HEAD"){let main=await mainBranchOf(
git,mainBranch);if(main)return mergeBase(git,tip,main.refs);throw new CannotCompare(`This repository has no branch named ${mainBranch??"main or master"}. Name the main branch with c.main_branch in .du\
el.rb or main-branch in .duel.toml, or the baseline with --base REF or --base DIR.${await shallowAdvice(git)}`)}async function lastRelease(git,patterns,tip="HEAD"){let tagged=patterns.length>0?await git.
run("tag","--merged",tip,"--format=%(if)%(*objectname)%(then)%(*objectname)%(else)%(objectname)%(end)","--list","--",...patterns):"";if(tagged)return git.run("rev-list","--max-count=1","--date-order",
...new Set(tagged.split(`
`)),"--");let other=await git.run("for-each-ref","--count=1","--sort=-creatordate","--format=%(refname:short)","--merged",tip,"refs/tags"),hint=other&&` It does descend from ${other}. If that is a rel\
ease, set c.release_tags or release-tags to match it.`,missing=`${tip} descends from no tag that matches ${patterns.join(" or ")} (c.release_tags).${hint}`,advice=await shallowAdvice(git);throw advice?
new CannotCompare(missing+advice):new NothingToCompare(`There is no release yet: ${missing}`)}var LOCATION=/^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR)$/,SETTINGS=["core.hooksPath=/dev/null","core.fsmonitor=false","gc.auto=0","maintenance.auto=false"];function withoutGitLocation(env){let kept=Object.
entries(env).filter(([name,value])=>value!==void 0&&!LOCATION.test(name));return Object.fromEntries(kept)}function openGit(dir,env={}){let whole={...withoutGitLocation(process.env),GIT_OPTIONAL_LOCKS:"\
0",GIT_TERMINAL_PROMPT:"0",...env},start=args=>run("git",[...SETTINGS.flatMap(setting=>["-c",setting]),...args],{cwd:dir,env:whole,capture:!0}),output=({stdout})=>stdout.replace(/\n$/,""),git={async run(...args){
let finished=await start(args);if(finished.ok)return output(finished);let command=args.find(arg=>/^[a-z-]+$/.test(arg)&&!arg.startsWith("-"));throw new CannotCompare(finished.tail.after(`git ${command}\
 in ${dir} ${finished.how}.`))},async ask(...args){let finished=await start(args);return finished.ok?output(finished):void 0},list:async(...args)=>(await git.run(...args)).split("\0").filter(Boolean)};
return git}var ANSWER_SECONDS=60,QUESTION=`
require "rbconfig"
config = RbConfig::CONFIG
print ["", RbConfig.ruby, RUBY_ENGINE, defined?(RUBY_ENGINE_VERSION) ? RUBY_ENGINE_VERSION : RUBY_VERSION, RUBY_VERSION,
  RUBY_DESCRIPTION, config["ruby_version"], Process.respond_to?(:fork),
  defined?(RubyVM) ? RubyVM.constants.grep(/JIT/).join(" ") : "",
  *config.values_at("sitearchdir", "vendorarchdir", "archdir", "sitelibdir", "vendorlibdir", "vendordir", "rubylibdir")
].join("\\0")`,TooOld=class extends CannotCompare{constructor(path,ruby,language){let found=`${ruby.engine} ${ruby.version}${ruby.engine==="ruby"?"":`, which implements Ruby ${language}`}`;super(`Duel\
 needs Ruby 3.1 or later, and ${path} is ${found}. Choose a newer one with --ruby or c.ruby.`);this.ruby=ruby}ruby};async function inspectRuby(path,cwd,env){let{RUBYOPT:_,RUBYLIB:__,...plain}=env,asked=run(
path,["--disable-gems","-e",QUESTION],{cwd,env:plain,capture:!0}),answer=await within(ANSWER_SECONDS,asked),[,real,engine,version,language,description="",abi="",fork,jits="",...folders]=answer?.stdout.
split("\0")??[];if(!answer?.ok||!real||!engine||!version||!language){let how=answer?.ok?"did not answer as Ruby does":answer?.how??"did not answer",message=`The Ruby ${path} ${how}. Choose another wit\
h --ruby or c.ruby.`;throw new CannotCompare(answer?.tail.after(message)??message)}if(!isAtLeast("3.1",language))throw new TooOld(path,{engine,version},language);let libraries=folders.filter(Boolean);
return{path:real,engine,version,canFork:engine==="ruby"&&fork==="true",jits:jits.split(" "),description,abi,libraries}}import{statSync}from"node:fs";import{join}from"node:path";var LARGEST_BYTES=1<<20,tool=union([string(),object({version:string()}).transform(({version})=>version)]),miseTools=object({"core:ruby":unknown().optional(),ruby:unknown().optional()}),READERS={".ruby\
-version":text=>lines(text)[0]?.replace(/^([a-z]+)\s+(?=\d)/i,"$1-").replace(/@.*/,""),".tool-versions":text=>lines(text).map(line=>line.split(/\s+/)).find(([name])=>name?.toLowerCase()==="ruby")?.[1],
"mise.toml":fromMise,".mise.toml":fromMise},VERSION_FILES=Object.keys(READERS);function readVersionFile(root,folders=upFrom(root)){for(let folder of folders)for(let[file,reader]of Object.entries(READERS)){
let path=join(folder,file),name=nameIn(path,reader)?.toLowerCase();if(name===void 0)continue;if(name==="system")return;if(parseRubyName(name))return{path,name};let shown=JSON.stringify(name.slice(0,80));
throw new CannotCompare(`${path} says ${shown}, which is not a Ruby such as 3.4, ruby-3.4.1 or jruby-10.0.`)}}function nameIn(path,reader){try{let size=statSync(path,{throwIfNoEntry:!1})?.size;if(size===
void 0)return;if(size>LARGEST_BYTES)throw new Error("it is larger than 1 MiB.");let text=textOf(path)??"";if(text.includes("\0"))throw new Error("it is not UTF-8 text.");return reader(text)}catch(error){
throw new CannotCompare(`${path} cannot be read: ${messageOf(error)}`)}}function lines(text){return text.split(/[\r\n]/).map(line=>line.replace(/#.*/,"").trim()).filter(Boolean)}function fromMise(text){
let tools=miseTools.safeParse(parse(text).tools).data,[first]=[tools?.ruby??tools?.["core:ruby"]].flat();if(first===void 0)return;let version=tool.safeParse(first).data;if(version===void 0)throw new Error(
'its Ruby must be a version in quotes, as in ruby = "3.4".');return version.trim().replace(/^prefix:/,"")}import{homedir}from"node:os";import{join as join2}from"node:path";var TOOL_CACHE_ENGINES={Ruby:"ruby",JRuby:"jruby",TruffleRuby:"truffleruby"};function installedRubies(wanted,env){let isStable=({version})=>Number(/^[\d.]+$/.test(version));return[...inToolCache(env),
...managerFolders(env).flatMap(inFolder)].filter(({engine,version})=>engine===wanted.engine&&isRelease(wanted.version,version)).sort((a,b)=>isStable(b)-isStable(a)||b.version.localeCompare(a.version,"\
en",{numeric:!0})).map(({prefix})=>join2(prefix,"bin/ruby")).filter(isProgram)}function managerFolders(env){let home=env.HOME||homedir(),mise=env.MISE_DATA_DIR||join2(env.XDG_DATA_HOME||join2(home,".l\
ocal/share"),"mise"),rvm=[env.rvm_path||join2(home,".rvm"),"/usr/local/rvm","/usr/share/rvm"];return[join2(env.RBENV_ROOT||join2(home,".rbenv"),"versions"),join2(home,".rubies"),"/opt/rubies",join2(env.
MISE_INSTALLS_DIR||join2(mise,"installs"),"ruby"),join2(env.ASDF_DATA_DIR||join2(home,".asdf"),"installs/ruby"),...rvm.map(folder=>join2(folder,"rubies"))]}function inFolder(folder){return namesIn(folder).
flatMap(entry=>{let name=parseRubyName(entry);return name?[{...name,prefix:join2(folder,entry)}]:[]})}function inToolCache(env){return[env.RUNNER_TOOL_CACHE,"/opt/hostedtoolcache","/Users/runner/hoste\
dtoolcache"].flatMap(cache=>Object.entries(cache?TOOL_CACHE_ENGINES:{}).flatMap(([tool2,engine])=>{let folder=join2(cache??"",tool2);return namesIn(folder).map(version=>({engine,version,prefix:join2(folder,
version,process.arch)}))})).filter(({prefix})=>entryAt(`${prefix}.complete`))}export{isPath,commitOf,shallowAdvice,forkPoint,mainBranchOf,leftMainAt,lastRelease,SETTINGS,withoutGitLocation,openGit,TooOld,inspectRuby,readVersionFile,installedRubies};
