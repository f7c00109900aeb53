import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{shellWord}from"./chunk-P3GROMT5.js";import{withoutGitLocation}from"./chunk-I7J3BGQ2.js";import{counterpart,digest,entryAt,isWithin,writeWhole}from"./chunk-5JE4WZ2H.js";import{symlinkSync}from"node:fs";import{delimiter,dirname,join}from"node:path";var SEARCH_PATHS=["PATH","RUBYLIB","PYTHONPATH","NODE_PATH","LD_LIBRARY_PATH","DYLD_LIBRARY_PATH"],ORIGINAL="BUNDLER_ORIG_",WAS_UNSET="BUNDLER_ENVIRONMENT_PRESERVER_INTENTIONALLY_NIL",SET_BY_BUNDLER=/^(BUNDLER_ORIG_.*|BUNDLE_BIN_PATH|BUNDLER_VERSION|BUNDLER_SETUP|RUBYGEMS_GEMDEPS)$/;
function inheritedEnvironment(given){let env=withoutGitLocation(given);for(let[name,value]of Object.entries(given))name.startsWith(ORIGINAL)&&(value===WAS_UNSET?delete env[name.slice(ORIGINAL.length)]:
env[name.slice(ORIGINAL.length)]=value);return env.RUBYOPT&&(env.RUBYOPT=env.RUBYOPT.replace(/(^|\s)-r\s*\S*bundler\/setup(\.rb)?(?=\s|$)/g,"").trim()),without(env,SET_BY_BUNDLER)}function without(env,names){
return Object.fromEntries(Object.entries(env).filter(([name])=>!names.test(name)))}function locatedEnvironment(env,own,candidate){let moved=path=>counterpart(path,candidate.tree,own.tree),located={...env,
PWD:own.root,DUEL_CANDIDATE_ROOT:candidate.root};for(let name of SEARCH_PATHS){let both=path=>name!=="RUBYLIB"&&isWithin(candidate.tree,path)?[moved(path),path]:[moved(path)];env[name]&&(located[name]=
env[name].split(delimiter).flatMap(both).join(delimiter))}return located}function rubyEnvironment(env,ruby,usual,state){let isUsual=usual?.path===ruby.path,PATH=[launchers(ruby,state),...isUsual?[]:[dirname(
ruby.path)],env.PATH??""].join(delimiter),series=usual?.version.split(".").slice(0,2).join(".");return{...!isUsual&&series!==void 0&&`${env.GEM_HOME}${env.GEM_PATH}`.includes(series)?without(env,/^GEM_(HOME|PATH|ROOT)$/):
env,PATH}}function launchers(ruby,state){let folder=join(state,"rubies",digest(ruby.path));if(entryAt(join(folder,"ruby")))return folder;let bundle=`#!/bin/sh
exec ${shellWord(ruby.path)} -x "$0" "$@"
#!ruby
load Gem.activate_bin_path("bundler", "bundle")
`;return writeWhole(join(folder,"bundle"),bundle,493),symlinkSync(ruby.path,join(folder,"ruby")),folder}function withBundle(env,{bundle}){return bundle?{...env,RUBYLIB:[...bundle.loadPath,env.RUBYLIB].
filter(Boolean).join(delimiter)}:env}export{inheritedEnvironment,without,locatedEnvironment,rubyEnvironment,withBundle};
