import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{list}from"./chunk-4JVR6IE2.js";import{NO_FILES,allFiles,findBenchmarkFiles,findScripts,languagesFor,languagesOf,openRepository,readSettings}from"./chunk-PS3AUZ6N.js";import"./chunk-G7UIBPWB.js";
import{mainBranchOf}from"./chunk-3JKPYMGY.js";import"./chunk-GCK4O5YO.js";import"./chunk-MOUQZAY7.js";import"./chunk-UPKI7K6Q.js";import"./chunk-QWMCL6BX.js";import"./chunk-ISWH6JXJ.js";
import{withFront}from"./chunk-DRSLA25V.js";import"./chunk-H56JOPDH.js";import{complainOf,flagLabel,print}from"./chunk-SONJLEG6.js";import{parseOptions}from"./chunk-NNVUWM6P.js";
import"./chunk-7RUF3ED3.js";import"./chunk-ZSGHQCZG.js";import"./chunk-JOJJYIBS.js";import"./chunk-TQEVG44M.js";import{redact}from"./chunk-3LADNXW5.js";import"./chunk-ZDXZNT3Z.js";
import"./chunk-RUHABZWW.js";import"./chunk-TMB3TDBC.js";import"./chunk-IIPW3SKV.js";import"./chunk-IGCV4VYA.js";import"./chunk-7UZNQFUF.js";import"./chunk-EBNGJY5Z.js";
import"./chunk-JI6MI6ZD.js";import"./chunk-PQ3CSMYE.js";import{counting}from"./chunk-DULPBXGI.js";import"./chunk-BFH2N3VS.js";import"./chunk-62P3Y7BK.js";import"./chunk-TLUYBAED.js";
import"./chunk-RENAKRA2.js";import"./chunk-KVG2HE5F.js";import"./chunk-IXCBUBSC.js";import{require_dist}from"./chunk-LECVDFPA.js";import"./chunk-TC2JBQGU.js";import"./chunk-XPXJVS5X.js";
import"./chunk-NIEJ2PYO.js";import{shellWord}from"./chunk-BWTFXVZD.js";import"./chunk-M7CI474U.js";import"./chunk-6EL3H4RN.js";import"./chunk-JG6LMC6D.js";import"./chunk-W57RZIWQ.js";
import"./chunk-ZUITDV7X.js";import"./chunk-5I6C4MEN.js";import"./chunk-JMBVDSPV.js";import"./chunk-G4HWTMBA.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";
import"./chunk-7E26I3TS.js";import"./chunk-WA75CBOY.js";import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import{matchFiles}from"./chunk-UIBGBFGC.js";import{escapePath}from"./chunk-AYY3HEGN.js";
import"./chunk-UHNYP7HG.js";import{programsOnPath}from"./chunk-AXUUMQ2N.js";import{STATE,temporaryFolder}from"./chunk-W4JO3DOQ.js";import{linesOf,oneLine}from"./chunk-HQ6PUYLS.js";
import{CannotCompare,messageOf,reasonOf}from"./chunk-MTZURCU3.js";import{entryAt,ifReadable,isWithin,remove,textOf}from"./chunk-5JE4WZ2H.js";import{array,boolean,number,object,record,string,
unknown}from"./chunk-COHLVN6P.js";import{__toESM}from"./chunk-7PVHGFRR.js";import{mkdirSync,writeFileSync as writeFileSync2}from"node:fs";import{dirname,join as join4,relative,resolve}from"node:path";function otherLanguages({settings,directory,languages},commands){let{project}=settings,{ruby:_,...others}=languages,found=findBenchmarkFiles(languages,{...settings,commands:[...settings.commands,...commands]}),
declared=languagesOf(project,languages),steps=[],advice=[];for(let[name,language]of Object.entries(others))if(allFiles({own:found[name]??NO_FILES}).length>0)steps.push(...language.workflowSteps?.({project,
directory})??[]);else if(declared.includes(language)&&!found[name]?.isSought){let[file]=language.findBenchmarks(settings);file&&advice.push(`To run benchmarks such as ${file} too, add "${name}" to the\
 list runners in .duel.toml.`)}return{steps,advice}}import{basename}from"node:path";import{readFileSync,writeFileSync}from"node:fs";import{join as join2}from"node:path";var import_yaml=__toESM(require_dist(),1);import{join}from"node:path";var DATABASES={postgresql:/^(pg|postg)/,trilogy:/^trilogy/,mysql2:/^mysql/,sqlite:/^sqlite/},ADAPTER=/^[ \t]*(?:adapter|url):[ \t]*["']?(\w+)/gm,GEM=/^[ \t]*gem[ \t(]*["'](pg|trilogy|mysql2|sqlite3)["']/gm,
LOCKED_GEM=/^ {4}(pg|trilogy|mysql2|sqlite3) \(/gm;function databaseOf(project){let read=file=>textOf(join(project,file))??"",[example]=matchFiles(project,["config/database*.*"]),yaml=read("config/dat\
abase.yml")||(example?read(example):""),locked=namesIn(read("Gemfile.lock"),LOCKED_GEM),gems=databasesOf(locked.length>0?locked:namesIn(read("Gemfile"),GEM)),written=databasesOf(namesIn(yaml,ADAPTER)),
known=Object.keys(DATABASES),likeliest=[...databasesOf([productionAdapter(yaml)]),...written.filter(database=>database!=="sqlite"),...known.filter(database=>gems.includes(database)),...written];return likeliest.
find(database=>gems.includes(database))??likeliest[0]??(example&&"sqlite")}function productionAdapter(yaml){let plain=yaml.replace(/<%.*?%>/gs,""),options={merge:!0,uniqueKeys:!1,logLevel:"error"},section=ifReadable(
()=>(0,import_yaml.parse)(plain,options))?.production??{},all=Object.values(section),primary=section.primary??(all.every(it=>it&&typeof it=="object")?all[0]:section);return String(primary?.url||primary?.
adapter||"")}function namesIn(text,pattern){return[...text.matchAll(pattern)].map(([,name=""])=>name)}function databasesOf(names){return names.flatMap(name=>Object.entries(DATABASES).flatMap(([database,
its])=>its.test(name)?database:[]))}var EXAMPLE_COMMAND={name:"example",command:"awk 'BEGIN { for (i = 0; i < 200000; i++) sum += i }'"};function rubyString(text){return JSON.stringify(text).replace(/#(?=[{$@])/g,"\\#")}function exampleOf(glob,name){
return glob.replaceAll("**/","").replace(/\{([^,}]*)[^}]*\}/g,"$1").replace(/\*+/g,name)}function configuration(lines){return`# frozen_string_literal: true

Duel.configure do |c|
${lines.map(line=>line&&`  ${line}`).join(`
`)}
end
`}function firstBenchmarks(library){let example=`# frozen_string_literal: true

# Duel calls this block many times on both versions, and compares its time and allocations.
duel "example" do
  # Setup that is not measured.
  once { @words = Array.new(100) { |index| "word #{index}" } }

  @words.map(&:upcase).sort
end
`;return library?`${example}
# The time and memory that a new Ruby takes to load the library.
duel_process "load", code: %(require ${rubyString(library)})
`:example}var visited=object({pages:array(object({path:string(),queries:number()})),locked:array(string()),routes:record(string(),string()),signIn:string().nullable(),likelySignIn:string(),door:string().nullable(),
fields:array(string()),hasUsers:boolean().nullable()}),MOST_MEASURED=10,MOST_NAMED=3,DATA_FILE="duel/rails_data.rb",DATA_EXAMPLE=`# frozen_string_literal: true

# Both sides load this file after their fixtures and seeds. Your models and factories work here.
# An N+1 query shows with a few rows, and a dropped index with a few thousand.
#
# user = User.create!(email: "ann@example.com", password: "secret")
# create_list(:message, 50, user:)
`;function railsBenchmarks(found){let{signIn,locked}=found,{measured,others}=choose(found),request=path=>`duel_request ${rubyString(`GET ${nameOf(path,found)}`)}, ${rubyString(`GET ${path}`)}`;return`${[
["# frozen_string_literal: true"],["# The time and memory that the application takes to boot.",'duel_process "boot", code: %(require "./config/environment")'],signInLines(found),["# Each request goes \
through the whole Rack stack. Its jobs are performed, and its writes undone.",'# duel_request "orders: place", "POST /orders", json: {sku: "A1"}, status: 201',...measured.map(request)],offered("These \
pages answer too, with fewer queries.",others.map(request)),offered(`These pages need ${signIn?"another user":"the sign-in"}.`,locked.map(request))].flatMap(lines=>lines.length>0?lines.join(`
`):[]).join(`

`)}
`}function adviceOn(found,path,hasDatabase){let{pages,locked,signIn,door,hasUsers}=found,{measured,others}=choose(found),as=signIn?`, signed in with \`${signIn}\``:"",some=others.length>0?` The ${measured.
length} with the most queries are measured.`:"",advice=[`Found ${counting(pages.length,"page")}${as}.${some}`];if(!signIn&&locked.length>0){let names=locked.slice(0,MOST_NAMED).join(", ")+(locked.length>
MOST_NAMED?", \u2026":"");advice.push(`${counting(locked.length,"more needs","more need")} a sign-in${door?` at ${door}`:""}: ${names}`,...hasUsers===!1?[`The data has no users. Create one in ${DATA_FILE}\
, where your factories work.`]:[],`Complete duel_sign_in in ${path}, and uncomment those of them that you want.`)}return[...advice,`Add other requests to ${path}${hasDatabase?`, and records for them t\
o ${DATA_FILE}`:""}.`]}function choose({pages}){let busiest=pages.toSorted((one,other)=>other.queries-one.queries).slice(0,MOST_MEASURED),paths=chosen=>pages.flatMap(it=>busiest.includes(it)===chosen?
it.path:[]);return{measured:paths(!0),others:paths(!1)}}function signInLines(found){return found.signIn?["# The requests below are made as this user.",`duel_sign_in { ${found.signIn} }`]:found.locked.
length>0?offered("To make the requests below as a user, complete and uncomment this line.",[signInToComplete(found)]):[]}function signInToComplete({door,fields,likelySignIn}){if(!door||fields.length===
0)return`duel_sign_in { ${likelySignIn} }`;let values=fields.map(name=>`${/^[a-z_]\w*$/i.test(name)?name:rubyString(name)}: "FILL IN"`);return`duel_sign_in ${[rubyString(door),...values].join(", ")}`}
function nameOf(path,{routes}){let[route,...others]=Object.values(routes).filter(it=>it===routes[path]);return route&&others.length===0?route:path}function offered(heading,lines){return lines.length>0?
[heading,...lines].map(line=>`# ${line}`):[]}var CODE=/^[ \t]*[^#\s]/m,WITHOUT_DATABASE="c.use :rails, database: nil",TESTS=["spec/requests/**/*_spec.rb","spec/controllers/**/*_spec.rb","test/integration/**/*_test.rb","test/controllers/**/*_test\
.rb"],VISITING_SECONDS=300;async function railsApplication(survey2){let{project,config,benchmarks}=survey2.settings;if(!["application","environment"].every(name=>entryAt(join2(project,`config/${name}.\
rb`))))return;let isConfigured=config!==void 0&&/^[^#\n]*\buse[ (]*:rails\b/m.test(textOf(config)??""),trials=await tryInTurn(survey2,isConfigured?["c.use :rails"]:usesFor(project)),{use,found,failure}=trials.
at(-1),tests=testsSetting(survey2),offer=tests?["","# Uncomment this to also judge the requests that your tests make.",`# ${tests}`]:[],files=config?{}:{".duel.rb":configuration([use,...offer])},adding=config&&
!isConfigured?[`Add to .duel.rb: ${use}`]:[];if(!found)return{files,advice:adding,obstacle:`The application did not start.
${failure}`};let path=exampleOf(benchmarks[0]??"","rails"),hasDatabase=use!==WITHOUT_DATABASE,advice=[...trials.flatMap(({use:use2,failure:failure2})=>failure2?`Did not choose \`${use2}\`, which failed\
:
${failure2}
`:[]),...adding,...adviceOn(found,path,hasDatabase),...tests?[`Your tests can be benchmarks too. In .duel.rb, ${config?"add":"uncomment"}: ${tests}`]:[]];return{files:{...files,[path]:railsBenchmarks(
found),...hasDatabase&&{[DATA_FILE]:DATA_EXAMPLE}},advice}}function testsSetting({settings:{project,tests}}){let globs=tests.length>0?[]:TESTS.filter(glob=>matchFiles(project,[glob]).length>0);return globs.
length>0?`c.tests = [${globs.map(rubyString).join(", ")}]`:void 0}function usesFor(project){let database=databaseOf(project);if(!database)return[WITHOUT_DATABASE];let fixtures=matchFiles(project,["{te\
st,spec}/fixtures/**/*.yml","!*/fixtures/files/**"]).length>0?[", fixtures: :all"]:[],seeds=CODE.test(textOf(join2(project,"db/seeds.rb"))??"")?[", seeds: true"]:[];return[...new Set([[...fixtures,...seeds].
join(""),...fixtures,...seeds,""])].map(data=>`c.use :rails, database: :${database}${data}`)}async function tryInTurn(survey2,[use,...others]){if(use===void 0)return[];try{return[{use,found:await visit(
survey2,use)}]}catch(error){let later=await tryInTurn(survey2,others),last=later.at(-1);return last?.failure?[{...last,use}]:[{use,failure:redact(messageOf(error),process.env)},...later]}}async function visit({
settings},use){let{project,config,toml,ruby,gemfile,build,timeout}=settings,folder=temporaryFolder(),[probe,answer]=[join2(folder,".duel.rb"),join2(folder,"visited.json")],lines=['c.prepare(:version) \
{ {"DUEL_RAILS_TRACELESS" => "1"} }',...config?[`load ${rubyString(config)}`]:[],use,`c.benchmarks_from("config/environment.rb") { |_, dsl| Duel::Rails::Survey.write(${rubyString(answer)}); dsl.duel("\
survey") {} }`];writeFileSync(probe,configuration(lines));let options={project,config:probe,toml,commands:[],tests:[],timeout:Math.max(timeout,VISITING_SECONDS),...ruby&&{ruby},...gemfile&&{gemfile},...build&&
{build}};return await withFront(front=>list(options,front),complainOf),visited.parse(JSON.parse(readFileSync(answer,"utf8")))}var STARTERS=[givenCommands,existingBenchmarks,railsApplication,existingScripts,conventionalBenchmarks,anotherLanguage];async function chooseStart(survey2){for(let starter of STARTERS){let start=await starter(
survey2);if(start)return start}return plainRuby(survey2)}var HAS_BENCHMARKS={files:{},advice:["The project already has benchmarks."]};function givenCommands({settings:{commands}}){return commands.length>
0?{files:{},commands,advice:[]}:void 0}function existingBenchmarks({settings:{project,benchmarks,scripts}}){return matchFiles(project,[...benchmarks,...scripts]).length>0?HAS_BENCHMARKS:void 0}function conventionalBenchmarks({
settings,languages}){return allFiles(findBenchmarkFiles(languages,settings)).length>0?HAS_BENCHMARKS:void 0}function existingScripts(survey2){let scripts=findScripts(survey2.settings.project);if(scripts.
length===0)return;let use=`c.use :benchmark, scripts: [${scripts.map(script=>rubyString(escapePath(script))).join(", ")}]`;if(survey2.settings.config){let start=plainRuby(survey2);return{...start,advice:[
...start.advice,`To run your benchmark-ips scripts too, add to .duel.rb: ${use}`]}}return{files:{".duel.rb":configuration([...libraryOf(survey2).settings,use])},advice:["Your benchmark-ips scripts wil\
l run as they are, each report as one benchmark."]}}var RUBY_FILES=[".duel.rb",".ruby-version","Gemfile","gems.rb","*.gemspec","{,lib/**/,app/**/}*.rb"],MANIFESTS="{Cargo.toml,go.mod,package.json,pypr\
oject.toml,CMakeLists.txt,Makefile,pom.xml,mix.exs,build.*}";function anotherLanguage({settings:{project},env,languages}){if(matchFiles(project,RUBY_FILES).length>0)return;for(let language of languagesOf(
project,languages)){let start=language.firstBenchmarks?.(project);if(start)return start}return programsOnPath("ruby",env).length>0&&matchFiles(project,[MANIFESTS]).length===0?void 0:{files:{},commands:[
EXAMPLE_COMMAND],advice:["The workflow's command is only an example. Put your own in its place, and add a build if it needs one."]}}function plainRuby(survey2){let{benchmarks,config}=survey2.settings,
{name,settings}=config?{name:void 0,settings:[]}:libraryOf(survey2),path=exampleOf(benchmarks[0]??"","first");return{files:{[path]:firstBenchmarks(name),...settings.length>0&&{".duel.rb":configuration(
settings)}},advice:[`Replace the example in ${path} with calls to your own code.`]}}function libraryOf({settings:{project,library}}){if(library!==void 0)return{name:library??void 0,settings:[]};let[gemspec,
another]=matchFiles(project,["*.gemspec"]);if(!gemspec||another)return{settings:[]};let gem=basename(gemspec,".gemspec"),features=matchFiles(project,["lib/**/*.rb"]).map(file=>file.slice(4,-3)),usual=[
gem,gem.replaceAll("-","/")].find(name2=>features.includes(name2));if(usual)return{name:usual,settings:[]};let[name,...others]=features.filter(feature=>!feature.includes("/"));return name&&others.length===
0?{name,settings:[`c.library = ${rubyString(name)}`]}:{settings:["c.library = nil # What to require before the benchmarks, if anything."]}}async function survey(options){let env=process.env,front={env,progress:()=>{}},[{top,directory,git},{settings}]=await Promise.all([openRepository(options.project),readSettings(options,front)]),mainBranch=settings.
mainBranch??await likelyMainBranch(git);return{settings,top,directory,mainBranch,env,git,languages:languagesFor(options.project,front)}}async function likelyMainBranch(git){return(await mainBranchOf(git))?.
name||await git.ask("branch","--show-current")||"main"}var import_yaml2=__toESM(require_dist(),1);import{join as join3}from"node:path";var FOLDER=".github/workflows",ACTION="duel/action",step=object({uses:string().optional(),with:record(string(),unknown()).optional()}),workflow=object({jobs:record(string(),object({steps:array(step).default(
[])}))});function existingWorkflow({top,settings}){let runsHere=({uses,with:inputs})=>uses?.startsWith(`${ACTION}@`)===!0&&join3(top,`${inputs?.["working-directory"]??""}/`)===`${settings.project}/`;return matchFiles(
top,[`${FOLDER}/*.{yml,yaml}`]).map(file=>join3(top,file)).find(path=>{let text=textOf(path)??"",jobs=ifReadable(()=>workflow.parse((0,import_yaml2.parse)(text,{logLevel:"error"})).jobs);return jobs?Object.
values(jobs).some(({steps})=>steps.some(runsHere)):text.includes(`${ACTION}@`)})}function workflowPath({top,directory}){let name=["duel",...directory.match(/[\p{L}\p{N}_]+/gu)??[]].join("-");for(let number2=1;;number2++){
let path=join3(top,FOLDER,`${name}${number2>1?`-${number2}`:""}.yml`);if(!entryAt(path))return path}}function workflowText({directory,mainBranch},{build,commands,runners},steps=[]){let inputs={...directory&&
{"working-directory":directory},...runners&&{runners:runners.join(", ")},...build&&{build},...commands.length>0&&{commands:commands.map(({name,command})=>`${name}=${command}
`).join("")}},given=Object.keys(inputs).length>0?(0,import_yaml2.stringify)({with:inputs},{lineWidth:0}):"",setUp=steps.length>0?(0,import_yaml2.stringify)(steps,{lineWidth:0}):"";return`name: ${(0,import_yaml2.stringify)(
directory?`Duel (${directory})`:"Duel",{lineWidth:0})}
on:
  pull_request:
    # A label can accept a regression.
    types: [opened, synchronize, reopened, labeled, unlabeled]
  # Every pull request can read what runs on this branch have cached.
  push:
    branches: [${JSON.stringify(mainBranch.replace(/[+!]/g,"\\$&"))}]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: \${{ github.workflow }}-\${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  duel:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
${setUp.replace(/^(?=.)/gm,"      ")}      - uses: ${ACTION}@v1
${given.replace(/^(?=.)/gm,"        ")}`}async function init(flags){let options=parseOptions(flags,flagLabel),project=await survey(options),before=await changesIn(project),{files,commands:starting=[],advice,obstacle}=await chooseStart(project),
left=[...await changesIn(project)].filter(path=>!before.has(path)),commands=options.commands??(project.settings.commands.length>0?[]:starting);for(let[path,text2]of Object.entries(files))await print(create(
resolve(options.project,path),text2));let workflow2=existingWorkflow(project),others=otherLanguages(project,commands),text=workflowText(project,{commands,build:options.build,runners:options.runners},others.
steps);await print(workflow2?kept(workflow2):create(workflowPath(project),text));for(let path of left)await print(`Changed ${shown(path)}, as the application ran`);let next=obstacle?[obstacle,"",`Mend\
 that, in the application or in .duel.rb, and then run: ${commandLine("init",options)}`]:[`To try each benchmark, use: ${commandLine("check",{...options,commands})}`,`To compare with ${project.mainBranch}\
 now, run: ${commandLine("--force",{...options,commands})}`];return await print(linesOf(["",...advice,...others.advice,...next].join(`
`)).join(`
`)),0}async function changesIn({git,top,directory}){let paths=(await git.ask("--no-optional-locks","status","--porcelain","-z","--no-renames","--ignored")??"").split("\0").map(entry=>entry.replace(/^\s?\S+ +|\/$/g,
"")),state=join4(directory,STATE),own=paths.filter(path=>path&&isWithin(directory,path)&&!isWithin(path,state)&&!isWithin(state,path));return new Set(own.map(path=>join4(top,path)))}function create(path,text){
if(entryAt(path))return kept(path);try{mkdirSync(dirname(path),{recursive:!0}),writeFileSync2(path,text,{flag:"wx"})}catch(error){throw error.syscall==="write"&&remove(path),new CannotCompare(`Cannot \
write ${shown(path)} (${reasonOf(error)}).`)}return`Created ${shown(path)}`}function kept(path){return`Kept    ${shown(path)}`}function shown(path){return oneLine(relative(".",path))}function commandLine(word,{
project,build,commands=[],runners=[]}){let folder=relative(".",project);return["duel",word,...folder?["--candidate",folder]:[],...build?["--build",build]:[],...runners.length>0?["--runners",runners.join(
",")]:[],...commands.flatMap(({name,command})=>["--command",`${name}=${command}`])].map(shellWord).join(" ")}export{init};
