import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{commitOf,shallowAdvice}from"./chunk-GJGDSRCO.js";import{CannotCompare}from"./chunk-MTZURCU3.js";async function firstParents(git,...range){return[...(await git.run("rev-list","--first-parent","--encoding=UTF-8","--format=%P:%s",...range,"--")).matchAll(/commit (\w+)\n([\w ]*):([^\n]*)/g)].map(([,
id="",parents="",subject=""])=>({id,parents:parents.split(" ").filter(Boolean),subject}))}async function namedCommit(git,name,where){let commit=await commitOf(git,name)??await commitOf(git,`origin/${name}`);
if(commit)return commit;throw new CannotCompare(`${JSON.stringify(name)} (${where}) is not a commit.${await shallowAdvice(git)}`)}export{firstParents,namedCommit};
