import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{ifReadable,isFolder}from"./chunk-5JE4WZ2H.js";import{accessSync,constants}from"node:fs";import{delimiter,resolve}from"node:path";function programsOnPath(name,env){return(env.PATH??"").split(delimiter).map(folder=>resolve(folder,name)).filter(isProgram)}function isProgram(path){return ifReadable(()=>accessSync(path,constants.X_OK)??
!isFolder(path))??!1}export{programsOnPath,isProgram};
