import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{run}from"./chunk-HIUQG33Q.js";import{CannotCompare}from"./chunk-MTZURCU3.js";var LOCATION=/^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR)$/,SETTINGS=["core.hooksPath=/dev/null","core.fsmonitor=false","gc.auto=0","maintenance.auto=false"];function withoutGitLocation(env){let kept=Object.
entries(env).filter(([name,value])=>value!==void 0&&!LOCATION.test(name));return Object.fromEntries(kept)}function openGit(dir,env={}){let whole={...withoutGitLocation(process.env),GIT_OPTIONAL_LOCKS:"\
0",GIT_TERMINAL_PROMPT:"0",...env},start=args=>run("git",[...SETTINGS.flatMap(setting=>["-c",setting]),...args],{cwd:dir,env:whole,capture:!0}),output=({stdout})=>stdout.replace(/\n$/,""),git={async run(...args){
let finished=await start(args);if(finished.ok)return output(finished);let command=args.find(arg=>/^[a-z-]+$/.test(arg)&&!arg.startsWith("-"));throw new CannotCompare(finished.tail.after(`git ${command}\
 in ${dir} ${finished.how}.`))},async ask(...args){let finished=await start(args);return finished.ok?output(finished):void 0},list:async(...args)=>(await git.run(...args)).split("\0").filter(Boolean)};
return git}export{SETTINGS,withoutGitLocation,openGit};
