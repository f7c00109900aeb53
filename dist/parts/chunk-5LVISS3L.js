import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{isAtLeast,isRelease,matchesName,parseRubyName}from"./chunk-ISWH6JXJ.js";import{firstLine,managerReaders,nearestVersion}from"./chunk-ZL7MHTIG.js";import{run,within}from"./chunk-HIUQG33Q.js";
import{CannotCompare}from"./chunk-MTZURCU3.js";import{counterpart,entryAt,ifReadable,textOf,upFrom}from"./chunk-5LXLIHVQ.js";import{dirname as dirname2,resolve as resolve2}from"node:path";import{basename,dirname,join,relative,resolve}from"node:path";function gemfileOf(named,own,candidate){if(named===void 0){let nearby=upFrom(own.root,own.tree).flatMap(folder=>[join(folder,"gems.rb"),join(folder,"Gemfile")]),isProjects=path=>dirname(path)===own.root||
(textOf(path)??"").includes(relative(dirname(path),own.root).split("/")[0]??"");return nearby.find(path=>entryAt(path)&&isProjects(path))}return counterpart(resolve(candidate.root,named),candidate.tree,
own.tree)}function lockfileOf(gemfile){return basename(gemfile)==="gems.rb"?join(dirname(gemfile),"gems.locked"):`${gemfile}.lock`}function standInFor(gemfile){return`gemfile = Pathname.new('${gemfile.
replace(/['\\]/g,"\\$&")}')
[Bundler, Bundler::SharedHelpers].each do |owner|
  owner.singleton_class.prepend(Module.new { define_method(:root) { gemfile.dirname } })
end
eval_gemfile gemfile.to_s
`}var SERIES=["4.0","3.4","3.3","3.2","3.1"],REQUIREMENT=/^(=|!=|[<>]=?|~>)?\s*(\d+(?:\.\d+)*)$/;function rubyOfGemfile(gemfile){let line=textOf(gemfile)?.match(/^[ \t]*ruby[ \t(]+(.*)/m)?.[1]??"",option=key=>line.
match(`\\b${key}(?::|\\s*=>)\\s*[:"']([^"',\\s)]+)`)?.[1],[engine="ruby",engineVersion,file]=["engine","engine_version","file"].map(option);if(engine!=="ruby"&&engineVersion)return exactly(`${engine}-${engineVersion}`);
let requirements=file?versionIn(resolve2(dirname2(gemfile),file)):leadingStrings(line),locked=lockedRuby(textOf(lockfileOf(gemfile))??"");if(requirements.length===0)return locked?{name:locked,allows:()=>!0}:
void 0;let meets=version=>requirements.every(it=>satisfies(version,it)),name=[...requirements.map(it=>it.replace(/^=\s*/,"")).filter(it=>/^\d/.test(it)),locked??""].find(it=>/^\d/.test(it)&&isAtLeast(
"3.1",it)&&meets(it))??SERIES.find(series=>meets(`${series}.99`));return name?{name,allows:ruby=>ruby.engine!=="ruby"||meets(ruby.version)}:void 0}function exactly(name){return{name,allows:ruby=>matchesName(
ruby,name)}}function leadingStrings(line){return[...line.matchAll(/\[?\s*["']([^"']*)["'][\s,]*/gy)].map(([,text=""])=>text.trim()).filter(text=>REQUIREMENT.test(text))}function versionIn(path){return textOf(
path)?.match(/(?<=^(ruby[-\s="']*)?)\d+(\.\d+)+/m)?.slice(0,1)??[]}function lockedRuby(lock){let[,version,engine,own]=lock.match(/^RUBY VERSION\s+ruby (\d+\.\d+\.\d+)\S*(?: \((\w+) ([\d.]+)\))?/m)??[];
if(!(!version||!isAtLeast("3.1",version)))return engine?`${engine}-${own}`:version}function satisfies(version,requirement){let[,operator="=",bound=""]=REQUIREMENT.exec(requirement)??[],[atLeast,atMost]=[
isAtLeast(`${bound}.0.0`,version),isAtLeast(`${version}.0.0`,bound)];if(operator==="~>")return atLeast&&isRelease(bound.replace(/\.\d+$/,""),version);let isEqual=atLeast&&atMost;return{"=":isEqual,"!=":!isEqual,
">=":atLeast,"<=":atMost,">":!atMost,"<":!atLeast}[operator]??!1}import{realpathSync}from"node:fs";import{join as join2}from"node:path";var ANSWER_SECONDS=60,QUESTION=`
require "rbconfig"
config = RbConfig::CONFIG
print ["", RbConfig.ruby, RUBY_ENGINE, defined?(RUBY_ENGINE_VERSION) ? RUBY_ENGINE_VERSION : RUBY_VERSION, RUBY_VERSION,
  RUBY_DESCRIPTION, config["ruby_version"], Process.respond_to?(:fork),
  defined?(RubyVM) ? RubyVM.constants.grep(/JIT/).join(" ") : "",
  *config.values_at("sitearchdir", "vendorarchdir", "archdir", "sitelibdir", "vendorlibdir", "vendordir", "rubylibdir")
].join("\\0")`,TooOld=class extends CannotCompare{constructor(path,ruby,language){let found=`${ruby.engine} ${ruby.version}${ruby.engine==="ruby"?"":`, which implements Ruby ${language}`}`;super(`Duel\
 needs Ruby 3.1 or later, and ${path} is ${found}. Choose a newer one with --ruby or c.ruby.`);this.ruby=ruby}ruby};async function inspectRuby(path,cwd,env){try{return await ask(path,cwd,env,{})}catch(error){
let JAVA_HOME=isJRuby(path)?newestJava(env):void 0;if(!JAVA_HOME)throw error;return ask(path,cwd,env,{JAVA_HOME})}}function isJRuby(path){return!!ifReadable(()=>entryAt(join2(realpathSync(path),"../..\
/lib/jruby.jar")))}function newestJava(env){let named=new RegExp(`^JAVA_HOME_(\\d+)_${process.arch}$`,"i"),releaseOf=name=>Number(named.exec(name)?.[1]),names=Object.keys(env).filter(name=>named.test(
name)),[newest]=names.sort((one,other)=>releaseOf(other)-releaseOf(one));return newest&&env[newest]}async function ask(path,cwd,env,variables){let{RUBYOPT:_,RUBYLIB:__,...plain}={...env,...variables},
asked=run(path,["--disable-gems","-e",QUESTION],{cwd,env:plain,capture:!0}),answer=await within(ANSWER_SECONDS,asked),[,real,engine,version,language,description="",abi="",fork,jits="",...folders]=answer?.
stdout.split("\0")??[];if(!answer?.ok||!real||!engine||!version||!language){let how=answer?.ok?"did not answer as Ruby does":answer?.how??"did not answer",message=`The Ruby ${path} ${how}. Choose anot\
her with --ruby or c.ruby.`;throw new CannotCompare(answer?.tail.after(message)??message)}if(!isAtLeast("3.1",language))throw new TooOld(path,{engine,version},language);let libraries=folders.filter(Boolean);
return{path:real,engine,version,canFork:engine==="ruby"&&fork==="true",jits:jits.split(" "),description,abi,libraries,variables}}var READERS={".ruby-version":text=>firstLine(text)?.replace(/^([a-z]+)\s+(?=\d)/i,"$1-").replace(/@.*/,""),...managerReaders("Ruby",["ruby"],"3.4")},VERSION_FILES=Object.keys(READERS);function readVersionFile(root,folders=upFrom(
root)){let file=nearestVersion(folders,READERS);if(!file||file.name==="system")return;if(parseRubyName(file.name))return file;let shown=JSON.stringify(file.name.slice(0,80));throw new CannotCompare(`${file.
path} says ${shown}, which is not a Ruby such as 3.4, ruby-3.4.1 or jruby-10.0.`)}export{gemfileOf,lockfileOf,standInFor,rubyOfGemfile,TooOld,inspectRuby,readVersionFile};
