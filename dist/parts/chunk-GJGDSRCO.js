import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{CannotCompare,NothingToCompare}from"./chunk-MTZURCU3.js";var DEEPEN="Fetch all history: `fetch-depth: 0` for actions/checkout, `GIT_DEPTH: 0` on GitLab.";function isPath(base){return/^\.{0,2}\//.test(base)}function commitOf(git,ref){return git.ask("rev-pars\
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
new CannotCompare(missing+advice):new NothingToCompare(`There is no release yet: ${missing}`)}export{isPath,commitOf,shallowAdvice,forkPoint,mainBranchOf,leftMainAt,lastRelease};
