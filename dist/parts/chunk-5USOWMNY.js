import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{isWithin,namesIn,textOf}from"./chunk-5LXLIHVQ.js";import{basename,dirname,join}from"node:path";var MANIFEST=/^(Gemfile|gems\.rb|.+\.gemspec|package\.json|go\.mod|Cargo\.toml|pyproject\.toml|setup\.(py|cfg)|pom\.xml|build\.gradle(\.kts)?|mix\.exs|composer\.json|Package\.swift|build\.zig|.+\.csproj)$/,
LOCKFILE=/\.lock(ed|b)?$|-lock\.(json|yaml)$|^(go\.(work\.)?sum|npm-shrinkwrap\.json|pylock(\..+)?\.toml)$/,PINS=/^(go\.work|.*(requirements|constraints).*\.txt|rust-toolchain.*|\.nvmrc|\..+-versions?|\.?mise\.toml)$/,
DECLARED_NAME=/(?:\bname"?\s*[:=]\s*["']|^module\s+|<artifactId>)([\w@./-]+)/m;function isManifest(path){return MANIFEST.test(basename(path))}function isLockfile(path){return LOCKFILE.test(basename(path))}
function namesDependencies(path){return isManifest(path)||isLockfile(path)||PINS.test(basename(path))}function unrelatedProjects(top,directory,files){let textsIn=(folder,wanted)=>namesIn(join(top,folder)).
flatMap(name=>wanted(name)&&textOf(join(top,folder,name))||[]),isBeside=folder=>folder!=="."&&!isWithin(folder,directory)&&!isWithin(directory,folder),others=[...new Set(files.filter(isManifest).map(dirname))].
filter(isBeside).map(folder=>({folder,names:[basename(folder),...textsIn(folder,isManifest).flatMap(text=>DECLARED_NAME.exec(text)?.[1]??[])]})),needed=new Set([directory]);for(let user of needed){let text=textsIn(
user,namesDependencies).join(`
`),words=new Set([...text.split(/[^\w@./-]+/),...text.split(/[\s"'/,:=()<>]+/)]);for(let{folder,names}of others)names.some(name=>words.has(name))&&needed.add(folder)}return path=>others.some(({folder})=>isWithin(
folder,path))&&![...needed].some(folder=>isWithin(folder,path))}export{isManifest,isLockfile,namesDependencies,unrelatedProjects};
