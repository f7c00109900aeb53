import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{isAtLeast,isRelease,parseRubyName}from"./chunk-ISWH6JXJ.js";import{firstLine,inToolCache,managedFolders,managerReaders,nearestVersion}from"./chunk-XPXJVS5X.js";import{isProgram}from"./chunk-AXUUMQ2N.js";
import{run,within}from"./chunk-W4JO3DOQ.js";import{CannotCompare,NothingToCompare}from"./chunk-MTZURCU3.js";import{namesIn,upFrom}from"./chunk-5JE4WZ2H.js";var DEEPEN="Fetch all history: `fetch-depth: 0` for actions/checkout, `GIT_DEPTH: 0` on GitLab.";function isPath(base){return/^\.{0,2}\//.test(base)}function commitOf(git,ref){return git.ask("rev-pars\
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
new CannotCompare(missing+advice):new NothingToCompare(`There is no release yet: ${missing}`)}var ANSWER_SECONDS=60,QUESTION=`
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
return{path:real,engine,version,canFork:engine==="ruby"&&fork==="true",jits:jits.split(" "),description,abi,libraries}}var READERS={".ruby-version":text=>firstLine(text)?.replace(/^([a-z]+)\s+(?=\d)/i,"$1-").replace(/@.*/,""),...managerReaders("Ruby",["ruby"],"3.4")},VERSION_FILES=Object.keys(READERS);function readVersionFile(root,folders=upFrom(
root)){let file=nearestVersion(folders,READERS);if(!file||file.name==="system")return;if(parseRubyName(file.name))return file;let shown=JSON.stringify(file.name.slice(0,80));throw new CannotCompare(`${file.
path} says ${shown}, which is not a Ruby such as 3.4, ruby-3.4.1 or jruby-10.0.`)}import{homedir}from"node:os";import{join}from"node:path";var TOOL_CACHE_ENGINES={Ruby:"ruby",JRuby:"jruby",TruffleRuby:"truffleruby"};function installedRubies(wanted,env){let isStable=({version})=>Number(/^[\d.]+$/.test(version));return[...Object.entries(TOOL_CACHE_ENGINES).
flatMap(([tool,engine])=>inToolCache(tool,env).map(entry=>({...entry,engine}))),...managerFolders(env).flatMap(inFolder)].filter(({engine,version})=>engine===wanted.engine&&isRelease(wanted.version,version)).
sort((a,b)=>isStable(b)-isStable(a)||b.version.localeCompare(a.version,"en",{numeric:!0})).map(({prefix})=>join(prefix,"bin/ruby")).filter(isProgram)}function managerFolders(env){let home=env.HOME||homedir(),
rvm=[env.rvm_path||join(home,".rvm"),"/usr/local/rvm","/usr/share/rvm"];return[join(env.RBENV_ROOT||join(home,".rbenv"),"versions"),join(home,".rubies"),"/opt/rubies",...managedFolders("ruby",env),...rvm.
map(folder=>join(folder,"rubies"))]}function inFolder(folder){return namesIn(folder).flatMap(entry=>{let name=parseRubyName(entry);return name?[{...name,prefix:join(folder,entry)}]:[]})}export{isPath,commitOf,shallowAdvice,forkPoint,mainBranchOf,leftMainAt,lastRelease,TooOld,inspectRuby,readVersionFile,installedRubies};
