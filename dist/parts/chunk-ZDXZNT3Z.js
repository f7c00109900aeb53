import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{bySide}from"./chunk-MHZVWKEK.js";import{CannotCompare,NothingToCompare,reasonOf}from"./chunk-MTZURCU3.js";function stoppedResult(error){return{schema:1,status:error instanceof NothingToCompare?"nothing_to_compare":"error",message:explain(error),unprepared:error instanceof CannotCompare&&error.side||null,seconds:0,
...noFacts(),shard:null,across:{},benchmarks:[],reach:null,changed_files:null,trials:[]}}function explain(error){if(error instanceof CannotCompare||error instanceof NothingToCompare)return error.message;
if(!(error instanceof Error&&"syscall"in error))return`Duel itself failed. Please report this:
${error instanceof Error?error.stack:error}`;if(/\bE[MN]FILE\b/.test(error.message))return"Duel ran out of open files. Raise the limit, as with `ulimit -n 1024`, or lower --jobs.";if(/^(EACCES|EPERM|EROFS)/.
test(error.message)&&"path"in error){let advice=String(error.path).includes("/tmp/duel/")?"Duel keeps its state in tmp/duel: make all of that writable for this user, or remove it.":"Check its owner an\
d permissions, and its folder's.";return`Cannot use ${error.path}: ${reasonOf(error)}. ${advice}`}return/^(ENOSPC|EDQUOT)/.test(error.message)?`A disk is full (${error.message}). Duel needs room in th\
e project, beside it and in the temporary folder.`:error.message}function noFacts(){return{settings:{},plugins:[],...bySide(()=>({commit:null,ruby:null})),dependencies:[],warnings:[],removed:[],edited_settings:[]}}export{stoppedResult,noFacts};
