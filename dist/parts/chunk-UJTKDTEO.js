import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{openGit}from"./chunk-ZX7UHYZE.js";import{messageOf}from"./chunk-MTZURCU3.js";import{relative,resolve}from"node:path";async function openRepository(project,gitEnv={}){let git=openGit(project,{...gitEnv,LC_ALL:"C"});try{let questions=["--show-toplevel","--absolute-git-dir","--git-common-dir","--revs-only","HEAD"],[top=project,
own="",common="",commit]=(await git.run("rev-parse",...questions)).split(`
`),found={top,directory:relative(top,project),git:openGit(top,gitEnv),gitEnv};return commit?{...found,head:{commit,folders:{own,common:resolve(project,common)}}}:{...found,problem:"This repository has\
 no commits yet."}}catch(error){let said=messageOf(error),problem=said.includes("not a git repository")?`${project} is not in a git repository.`:said;return{top:project,directory:"",git,gitEnv,problem}}}export{openRepository};
