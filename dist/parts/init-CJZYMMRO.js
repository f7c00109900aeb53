import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{checkAll}from"./chunk-3575VWXR.js";import{REPORTS}from"./chunk-VT5DWBMV.js";import{list}from"./chunk-UQQ2R74Q.js";import{NO_FILES,RunScope,allFiles,findBenchmarkFiles,findOneShotScripts,
findScripts,installsGems,languagesFor,languagesOf,listCheckout,prepareAlone,readSettings}from"./chunk-6I6VNNMX.js";import{openRepository}from"./chunk-UJTKDTEO.js";import{readVersionFile}from"./chunk-5LVISS3L.js";
import"./chunk-5WMK2QK6.js";import{mainBranchOf}from"./chunk-GJGDSRCO.js";import"./chunk-CUI7PY3R.js";import"./chunk-4QGSZIZR.js";import"./chunk-NAULMP3P.js";import"./chunk-ISWH6JXJ.js";
import"./chunk-Z4GHLOEM.js";import"./chunk-PXX2GTII.js";import"./chunk-Y3DLCSRZ.js";import{flagLabel}from"./chunk-MTF5DDGF.js";import{parseOptions}from"./chunk-PXRCAO3B.js";
import"./chunk-B6IF777Z.js";import{TOKEN_VARIABLE}from"./chunk-6TK5IPK3.js";import{withFront}from"./chunk-L7ZCL4QR.js";import"./chunk-B2DFRK4P.js";import{complainOf,print}from"./chunk-AOMDFTKG.js";
import"./chunk-H4Q7KKRP.js";import"./chunk-NL7EBHOC.js";import"./chunk-JM6FNZ5D.js";import"./chunk-UO4O5DLM.js";import"./chunk-XPY7SP6U.js";import"./chunk-TQEVG44M.js";
import{redact}from"./chunk-ZDW6I6X3.js";import"./chunk-ZDXZNT3Z.js";import"./chunk-QD6HLHIY.js";import"./chunk-K2DGFTWU.js";import"./chunk-E7E627DH.js";import{nameList}from"./chunk-LSZDL53S.js";
import"./chunk-HONE4VGV.js";import"./chunk-CB2SOXCC.js";import"./chunk-7UZNQFUF.js";import"./chunk-5EFV4J7C.js";import"./chunk-M73VIBK3.js";import"./chunk-PQ3CSMYE.js";
import{counting}from"./chunk-QPTSBMPX.js";import"./chunk-BFH2N3VS.js";import"./chunk-BJYCIJNC.js";import"./chunk-TLUYBAED.js";import"./chunk-MCRDLF7I.js";import"./chunk-RENAKRA2.js";
import"./chunk-LFZ4A3T6.js";import"./chunk-5XZWOZMK.js";import"./chunk-5USOWMNY.js";import{require_dist,wantedBy}from"./chunk-ABTAI2IU.js";import{emptyTree}from"./chunk-UHNR45QP.js";
import{firstLine,nearestVersion}from"./chunk-ZL7MHTIG.js";import"./chunk-ZX7UHYZE.js";import"./chunk-X3YEDTLE.js";import"./chunk-XIVCRVEV.js";import{shellWord}from"./chunk-BWTFXVZD.js";
import"./chunk-M7CI474U.js";import"./chunk-XE3SMTKR.js";import"./chunk-SJ6ZKHZC.js";import"./chunk-6ZC65FVX.js";import"./chunk-6PAL3G5T.js";import"./chunk-5I6C4MEN.js";
import"./chunk-GPLFXDVG.js";import"./chunk-G4HWTMBA.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-7E26I3TS.js";import"./chunk-WA75CBOY.js";
import"./chunk-U4PWPUK6.js";import"./chunk-MHZVWKEK.js";import{matchFiles}from"./chunk-33J22XUT.js";import{escapePath}from"./chunk-AYY3HEGN.js";import"./chunk-UHNYP7HG.js";
import{programsOnPath}from"./chunk-HGXCJFR2.js";import{STATE,lock,stateFolder}from"./chunk-QEVR4ICP.js";import{temporaryFolder}from"./chunk-HIUQG33Q.js";import"./chunk-2UHWUQHC.js";
import{linesOf,oneLine}from"./chunk-HQ6PUYLS.js";import{CannotCompare,messageOf,reasonOf}from"./chunk-MTZURCU3.js";import{entryAt,ifReadable,isWithin,remove,stampOf,textOf,upFrom,walk}from"./chunk-5LXLIHVQ.js";
import{array,boolean,number,object,record,string,unknown}from"./chunk-COHLVN6P.js";import{__toESM}from"./chunk-7PVHGFRR.js";import{mkdirSync,writeFileSync as writeFileSync2}from"node:fs";import{dirname,join as join7,relative as relative2,resolve}from"node:path";var import_yaml4=__toESM(require_dist(),1);import{join as join4}from"node:path";async function survey(options){let env=process.env,front={env,progress:()=>{}},[{top,directory,git},{settings}]=await Promise.all([openRepository(options.project),readSettings(options,front)]),mainBranch=settings.
mainBranch??await likelyMainBranch(git);return{options,settings,top,directory,mainBranch,env,git,languages:languagesFor(options.project,front)}}var GROUP_VARIABLES=["BUNDLE_WITHOUT","BUNDLE_WITH","BUN\
DLE_ONLY"];function jobVariables({env},languages){let given=GROUP_VARIABLES.flatMap(name=>env[name]?[[name,env[name]]]:[]);return languages.includes("ruby")&&given.length>0?Object.fromEntries(given):void 0}
async function likelyMainBranch(git){return(await mainBranchOf(git))?.name||await git.ask("branch","--show-current")||"main"}var import_yaml=__toESM(require_dist(),1);import{join}from"node:path";var FOLDER=".github/workflows",ACTION="duel/action",step=object({uses:string().optional(),with:record(string(),unknown()).optional()}),workflow=object({jobs:record(string(),object({steps:array(step).default(
[])}))});function existingWorkflow({top,settings}){let runsHere=({uses,with:inputs})=>uses?.startsWith(`${ACTION}@`)===!0&&join(top,`${inputs?.["working-directory"]??""}/`)===`${settings.project}/`;return matchFiles(
top,[`${FOLDER}/*.{yml,yaml}`]).map(file=>join(top,file)).find(path=>{let text=textOf(path)??"",jobs=ifReadable(()=>workflow.parse((0,import_yaml.parse)(text,{logLevel:"error"})).jobs);return jobs?Object.
values(jobs).some(({steps})=>steps.some(runsHere)):text.includes(`${ACTION}@`)})}function nameFor(directory){return["duel",...directory.match(/[\p{L}\p{N}_]+/gu)??[]].join("-")}function workflowPath({
top,directory}){let name=nameFor(directory);for(let number2=1;;number2++){let path=join(top,FOLDER,`${name}${number2>1?`-${number2}`:""}.yml`);if(!entryAt(path))return path}}function workflowText(project,{
build,commands,runners},{languages,steps}){let{directory,mainBranch}=project,inputs={...directory&&{"working-directory":directory},...runners&&{runners:runners.join(", ")},...build&&{build},...commands.
length>0&&{commands:commands.map(({name,command})=>`${name}=${command}
`).join("")}},env=jobVariables(project,languages),keys={...Object.keys(inputs).length>0&&{with:inputs},...env&&{env}},given=Object.keys(keys).length>0?(0,import_yaml.stringify)(keys,{lineWidth:0}):"",
setUp=steps.length>0?(0,import_yaml.stringify)(steps,{lineWidth:0}):"";return`name: ${(0,import_yaml.stringify)(directory?`Duel (${directory})`:"Duel",{lineWidth:0})}
on:
  pull_request:
    # A label can accept a regression.
    types: [opened, synchronize, reopened, labeled, unlabeled]
  # A merge queue waits for a required check that does not run on this event.
  merge_group:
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
        with:
          # Duel fetches with its own token, so none is left where a build could read it.
          persist-credentials: false
${setUp.replace(/^(?=.)/gm,"      ")}      - uses: ${ACTION}@v1
${given.replace(/^(?=.)/gm,"        ")}`}var import_yaml2=__toESM(require_dist(),1);import{join as join2}from"node:path";var DATABASES={postgresql:/^(pg|postg)/,trilogy:/^trilogy/,mysql2:/^mysql/,sqlite:/^sqlite/},ADAPTER=/^[ \t]*(?:adapter|url):[ \t]*["']?(\w+)/gm,GEM=/^[ \t]*gem[ \t(]*["'](pg|trilogy|mysql2|sqlite3)["']/gm,
LOCKED_GEM=/^ {4}(pg|trilogy|mysql2|sqlite3) \(/gm;function databaseOf(project){let read=file=>textOf(join2(project,file))??"",[example]=matchFiles(project,["config/database*.*"]),yaml=read("config/da\
tabase.yml")||(example?read(example):""),locked=namesIn(read("Gemfile.lock"),LOCKED_GEM),gems=databasesOf(locked.length>0?locked:namesIn(read("Gemfile"),GEM)),written=databasesOf(namesIn(yaml,ADAPTER)),
known=Object.keys(DATABASES),likeliest=[...databasesOf([productionAdapter(yaml)]),...written.filter(database=>database!=="sqlite"),...known.filter(database=>gems.includes(database)),...written];return likeliest.
find(database=>gems.includes(database))??likeliest[0]??(example&&"sqlite")}function productionAdapter(yaml){let plain=yaml.replace(/<%.*?%>/gs,""),options={merge:!0,uniqueKeys:!1,logLevel:"error"},section=ifReadable(
()=>(0,import_yaml2.parse)(plain,options))?.production??{},all=Object.values(section),primary=section.primary??(all.every(it=>it&&typeof it=="object")?all[0]:section);return String(primary?.url||primary?.
adapter||"")}function namesIn(text,pattern){return[...text.matchAll(pattern)].map(([,name=""])=>name)}function databasesOf(names){return names.flatMap(name=>Object.entries(DATABASES).flatMap(([database,
its])=>its.test(name)?database:[]))}var DUEL="github:duel/action#v1",USUAL_NODE=24,OLDEST_NODE=20,TOOLS={ruby:{image:"ruby",version:folders=>readVersionFile(folders[0]??".",folders)?.name.replace(/^ruby-/,""),packages:["ruby-full"]},python:{
image:"python",version:folders=>nearestVersion(folders,{".python-version":firstLine})?.name,packages:["python3-dev","python3-venv"],commands:["python3 -m venv /opt/python",'export PATH="/opt/python/bi\
n:$PATH"']},go:{image:"golang",packages:["golang"]}},SERVERS={postgresql:"postgresql",mysql2:"default-mysql-server",trilogy:"default-mysql-server"};function containerFor({settings,top},languages,steps){
let{project}=settings,[first,...others]=Object.entries(TOOLS).flatMap(([name,tool])=>languages.includes(name)?tool:[]),named=Number.parseInt(wantedBy({root:project,tree:top,side:"candidate"})?.range??
"",10),node=named>=OLDEST_NODE?named:USUAL_NODE,version=first?.version?.(upFrom(project,top))?.match(/^\d+(\.\d+)*$/)?.[0],packages=["nodejs",...others.flatMap(it=>it.packages),SERVERS[databaseOf(project)??
""]??[]].flat(),system=[`curl -fsSL https://deb.nodesource.com/setup_${node}.x | bash -`,`apt-get install -y ${packages.join(" ")}`];return{image:first?`${first.image}:${version??"latest"}`:`node:${node}`,
before_script:[...first?system:[],...others.flatMap(({commands=[]})=>commands),`npm install --global ${DUEL}`,...steps.flatMap(commandsFor)]}}function commandsFor(step2){return"uses"in step2?step2.uses.
includes("/setup-uv@")?["pip install uv"]:[]:step2.run.startsWith("pipx ")?["pip install pipx && export PIPX_BIN_DIR=/usr/local/bin",step2.run]:[step2.run.startsWith("cd ")?`(${step2.run})`:step2.run]}var import_yaml3=__toESM(require_dist(),1);import{join as join3}from"node:path";var MAIN_FILE=".gitlab-ci.yml",list2=unknown().transform(value=>[value].flat(Number.POSITIVE_INFINITY)),rule=object({if:string(),when:string().optional()}),job=object({rules:list2.optional(),only:unknown().
optional()}),hasRules=object({rules:array(unknown()).min(1)}),IN_MERGE_REQUEST=/==\s*["']merge_request_event|\$CI_MERGE_REQUEST_I?ID\b(?!\s*==)/,RULES=[{if:'$CI_PIPELINE_SOURCE == "merge_request_event\
"'},{if:"$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"}],Pipeline=class{exists;text;configs;constructor(top){this.exists=entryAt(join3(top,MAIN_FILE))!==void 0,this.text=textOf(join3(top,MAIN_FILE))??"";let others=matchFiles(
top,[".gitlab/**/*.{yml,yaml}"]).map(file=>textOf(join3(top,file))??"");this.configs=[this.text,...others].map(configIn)}hasJob(name){return this.configs.some(config=>name in config)}adviceToInclude(file){
let included=this.configs[0]?.include;return!this.exists||JSON.stringify(included??"").includes(file)?[]:included?[`To run the job, add this to the list under include in ${MAIN_FILE}:

  - local: ${file}
`]:[`To run the job, add this to ${MAIN_FILE}:

${including(file)}`]}placement(){if(!this.exists)return{rules:RULES};let needsRules=!this.configs.some(({workflow:workflow2})=>hasRules.safeParse(workflow2).success)&&this.configs.flatMap(Object.values).
some(runsInMergeRequests);return{stage:this.stage(),needs:[],inherit:{default:["tags"]},...needsRules&&{rules:RULES}}}stage(){let[main={}]=this.configs;return main.stages?list2.parse(main.stages).includes(
"test")?"test":".post":main.include||Object.keys(main).length===0?".post":"test"}};function including(file){return(0,import_yaml3.stringify)({include:[{local:file}]})}function configIn(text){let read=()=>(0,import_yaml3.parseAllDocuments)(
text,{logLevel:"silent",merge:!0}).at(-1)?.toJS({maxAliasCount:-1});return record(string(),unknown()).safeParse(ifReadable(read)).data??{}}function runsInMergeRequests(value){let{rules=[],only=""}=job.
safeParse(value).data??{},allows=it=>it?.when!=="never"&&IN_MERGE_REQUEST.test(it?.if??"");return JSON.stringify(only).includes('"merge_requests"')||rules.some(it=>allows(rule.safeParse(it).data))}function gitLabJob(project,command,{languages,steps}){let{top,directory}=project,pipeline=new Pipeline(top),name=nameFor(directory),file=`.gitlab/ci/${name}.yml`;if(pipeline.hasJob(name)&&!entryAt(join4(
top,file)))return{files:{},advice:[`The pipeline already has a job named ${name}, so none was written.`]};let job2={...containerFor(project,languages,steps),variables:jobVariables(project,languages),script:[
command],...pipeline.placement(),artifacts:{when:"always",paths:[`${REPORTS}/`],reports:{junit:`${REPORTS}/*.xml`}}};return{files:{[join4(top,file)]:(0,import_yaml4.stringify)({[name]:job2},{lineWidth:0}),
...!pipeline.exists&&{[join4(top,MAIN_FILE)]:including(file)}},advice:[...pipeline.adviceToInclude(file),`For a note on each merge request, set the CI/CD variable ${TOKEN_VARIABLE} to an access token \
with the scope api.`]}}function otherLanguages({settings,directory,languages},commands){let{project}=settings,{ruby:_,...others}=languages,found=findBenchmarkFiles(languages,{...settings,commands:[...settings.commands,...commands]}),
declared=languagesOf(project,languages),steps=[],advice=[];for(let[name,language]of Object.entries(others))if(allFiles({own:found[name]??NO_FILES}).length>0)steps.push(...language.workflowSteps?.({project,
directory})??[]);else if(declared.includes(language)&&!found[name]?.isSought){let[file]=language.findBenchmarks(settings);file&&advice.push(`To run benchmarks such as ${file} too, add "${name}" to the\
 list runners in .duel.toml.`)}let running=Object.keys(languages).filter(name=>allFiles({own:found[name]??NO_FILES}).length>0),named=Object.entries(languages).flatMap(([name,language])=>declared.includes(
language)?name:[]),hasOthers=settings.commands.length+commands.length+settings.tests.length>0;return{languages:[...running,...hasOthers?named:[],...settings.config?["ruby"]:[]],steps,advice}}import{basename as basename2}from"node:path";import{readFileSync,writeFileSync}from"node:fs";import{join as join5}from"node:path";var EXAMPLE_COMMAND={name:"example",command:"awk 'BEGIN { for (i = 0; i < 200000; i++) sum += i }'"};function rubyString(text){return JSON.stringify(text).replace(/#(?=[{$@])/g,"\\#")}function exampleOf(glob,name){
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
.rb"],VISITING_SECONDS=300;async function railsApplication(survey2){let{project,config,benchmarks}=survey2.settings;if(!["application","environment"].every(name=>entryAt(join5(project,`config/${name}.\
rb`))))return;let isConfigured=config!==void 0&&/^[^#\n]*\buse[ (]*:rails\b/m.test(textOf(config)??""),trials=await tryInTurn(survey2,isConfigured?["c.use :rails"]:usesFor(project)),{use,found,failure}=trials.
at(-1),tests=testsSetting(survey2),offer=tests?["","# Uncomment this to also judge the requests that your tests make.",`# ${tests}`]:[],files=config?{}:{".duel.rb":configuration([use,...offer])},adding=config&&
!isConfigured?[`Add to .duel.rb: ${use}`]:[];if(!found)return{files,advice:adding,obstacle:`The application did not start.
${failure}`};let path=exampleOf(benchmarks[0]??"","rails"),hasDatabase=use!==WITHOUT_DATABASE,advice=[...trials.flatMap(({use:use2,failure:failure2})=>failure2?`Did not choose \`${use2}\`, which failed\
:
${failure2}
`:[]),...adding,...adviceOn(found,path,hasDatabase),...tests?[`Your tests can be benchmarks too. In .duel.rb, ${config?"add":"uncomment"}: ${tests}`]:[]];return{files:{...files,[path]:railsBenchmarks(
found),...hasDatabase&&{[DATA_FILE]:DATA_EXAMPLE}},advice}}function testsSetting({settings:{project,tests}}){let globs=tests.length>0?[]:TESTS.filter(glob=>matchFiles(project,[glob]).length>0);return globs.
length>0?`c.tests = [${globs.map(rubyString).join(", ")}]`:void 0}function usesFor(project){let database=databaseOf(project);if(!database)return[WITHOUT_DATABASE];let fixtures=matchFiles(project,["{te\
st,spec}/fixtures/**/*.yml","!*/fixtures/files/**"]).length>0?[", fixtures: :all"]:[],seeds=CODE.test(textOf(join5(project,"db/seeds.rb"))??"")?[", seeds: true"]:[];return[...new Set([[...fixtures,...seeds].
join(""),...fixtures,...seeds,""])].map(data=>`c.use :rails, database: :${database}${data}`)}async function tryInTurn(survey2,[use,...others]){if(use===void 0)return[];try{return[{use,found:await visit(
survey2,use)}]}catch(error){let later=await tryInTurn(survey2,others),last=later.at(-1);return last?.failure?[{...last,use}]:[{use,failure:redact(messageOf(error),process.env)},...later]}}async function visit({
settings},use){let{project,config,toml,ruby,gemfile,build,timeout}=settings,folder=temporaryFolder(),[probe,answer]=[join5(folder,".duel.rb"),join5(folder,"visited.json")],lines=['c.prepare(:version) \
{ {"DUEL_RAILS_TRACELESS" => "1"} }',...config?[`load ${rubyString(config)}`]:[],use,`c.benchmarks_from("config/environment.rb") { |_, dsl| Duel::Rails::Survey.write(${rubyString(answer)}); dsl.duel("\
survey") {} }`];writeFileSync(probe,configuration(lines));let options={project,config:probe,toml,commands:[],tests:[],timeout:Math.max(timeout,VISITING_SECONDS),...ruby&&{ruby},...gemfile&&{gemfile},...build&&
{build}};return await withFront(front=>list(options,front),complainOf),visited.parse(JSON.parse(readFileSync(answer,"utf8")))}import{basename,join as join6,relative}from"node:path";async function tryScripts(scripts,top,options,front){let installsIn=stateFolder(options.project),unlock=await lock(installsIn),source={folder:top,without:path=>basename(path)==="node_modules"},given={
...options,scripts:scripts.map(escapePath),commands:[],tests:[]},trials=[];try{for(;trials.length<scripts.length;){let scope=new RunScope(given,{...front,installsIn},source);try{for await(let trial of untilSpoilt(
await scope.open(),scripts.slice(trials.length)))trials.push(scope.localFiles.redact(trial))}catch(error){throw scope.withoutSecrets(error)}finally{await scope.close();let tree=scope.written?.candidate.
tree;tree&&(emptyTree(tree),remove(tree))}}}finally{unlock()}return trials}async function*untilSpoilt(run,scripts){run.front.progress({type:"step",text:"Preparing a copy of the project, to try its scr\
ipts in"});let comparison=await prepareAlone(run),{repository,settings}=run,shown2=path=>relative(settings.project,join6(repository.top,path));for(let script of scripts){let changesSince=await watchFiles(
repository),benchmarks=[],alone={...comparison,settings:{...settings,filter:void 0,scripts:[escapePath(script)]}},failure=await checkAll(run,alone,benchmarks).then(()=>[],error=>[{name:script,error:messageOf(
error)}]),{overwritten,left}=await changesSince();if(yield{script,benchmarks:[...benchmarks,...failure],overwritten:overwritten.map(shown2),left:left.map(shown2)},overwritten.length>0)return}}async function watchFiles(repository){
let{top,head}=repository,list3=async()=>head?listCheckout(repository):{tracked:new Set(walk(top,path=>`/${path}`.endsWith(`/${STATE}`))),untracked:new Set},stampsOf=({tracked,untracked})=>new Map([...tracked,
...untracked].map(path=>[path,stampOf(join6(top,path))])),listed=await list3(),before=stampsOf(listed);return async()=>{let after=stampsOf(await list3());return{overwritten:[...before.keys()].filter(path=>before.
get(path)!==after.get(path)),left:[...after.keys()].filter(path=>!before.has(path))}}}var ONE_SHOT="Duel does not run Benchmark.bm or bmbm. Put one iteration of each report in a duel block.";async function enrolScripts(survey2,library){let{options,top}=survey2,found=findScripts(options.
project),oneShot=findOneShotScripts(options.project),unfit=oneShot.length>0?[`Left out ${nameList(oneShot,oneLine)}: ${ONE_SHOT}`]:[];if(found.length===0)return unfit.length>0?{use:[],advice:unfit}:void 0;
let installing=found.filter(script=>installsGems(options.project,script)),others=found.filter(script=>!installing.includes(script)),trials;try{let given={...options,...library!==void 0&&{library}};trials=
redact(await withFront(front=>tryScripts(others,top,given,front),complainOf),process.env)}catch(error){let obstacle=`The project's scripts could not be tried.
${redact(messageOf(error),process.env)}`;return{use:[],advice:[],obstacle}}let sound=trials.filter(trial=>!faultOf(trial)),count=sound.flatMap(({benchmarks})=>benchmarks).filter(({error})=>error===null).
length,advice=[...unfit,...installing.map(script=>`Left out ${oneLine(script)}: it installs gems of its own, with bundler/inline.`),...trials.flatMap(trial=>faultOf(trial)?`Left out ${oneLine(trial.script)}\
: ${faultOf(trial)}`:[]),...sound.flatMap(remarksOn),...count>0?[`Found ${counting(count,"benchmark")} in ${counting(sound.length,"script")}, to run unchanged.`]:[]],lines=["c.use :benchmark, scripts:\
 [",...sound.map(({script})=>`  ${rubyString(escapePath(script))}`).join(`,
`).split(`
`),"]"];return{use:sound.length>0?lines:[],advice}}function faultOf({benchmarks,overwritten}){if(overwritten.length>0)return`it changes ${nameList(overwritten,oneLine)}.`;if(!benchmarks.some(({error})=>error===
null))return benchmarks[0]?.error?headline(benchmarks[0].error):"it defines no benchmark."}function remarksOn({script,benchmarks,left}){return[...benchmarks.filter(({error})=>error!==null).map(({name,
error})=>`${oneLine(name)} will be reported as broken: ${headline(error??"")}`),...left.length>0?[`${oneLine(script)} writes ${nameList(left,oneLine)}, which git should ignore.`]:[]]}function headline(error){
return oneLine(linesOf(error).filter(line=>/^\S/.test(line)).slice(0,2).join(" "))}var STARTERS=[givenCommands,existingBenchmarks,railsApplication,existingScripts,conventionalBenchmarks,anotherLanguage];async function chooseStart(survey2,starters=STARTERS){for(let starter of starters){
let start=await starter(survey2);if(start)return start}return plainRuby(survey2)}var HAS_BENCHMARKS={files:{},advice:["The project already has benchmarks."]};function givenCommands({settings:{commands}}){
return commands.length>0?{files:{},commands,advice:[]}:void 0}function existingBenchmarks({settings:{project,benchmarks,scripts}}){return matchFiles(project,[...benchmarks,...scripts]).length>0?HAS_BENCHMARKS:
void 0}function conventionalBenchmarks({settings,languages}){return allFiles(findBenchmarkFiles(languages,settings)).length>0?HAS_BENCHMARKS:void 0}async function existingScripts(survey2){let{config}=survey2.
settings,library=libraryOf(survey2),enrolment=await enrolScripts(survey2,library.settings.length>0?library.name??null:void 0);if(!enrolment)return;let{use,advice,obstacle}=enrolment;if(obstacle)return{
files:{},advice,obstacle};if(use.length>0&&!config)return{files:{".duel.rb":configuration([...library.settings,...use])},advice};let start=await chooseStart(survey2,STARTERS.slice(STARTERS.indexOf(existingScripts)+
1)),adding=use.length>0?["To run them, add to .duel.rb:",...use.map(line=>`  ${line}`)]:[];return{...start,advice:[...advice,...adding,...start.advice]}}var RUBY_FILES=[".duel.rb",".ruby-version","Gem\
file","gems.rb","*.gemspec","{,lib/**/,app/**/}*.rb"],MANIFESTS="{Cargo.toml,go.mod,package.json,pyproject.toml,CMakeLists.txt,Makefile,pom.xml,mix.exs,build.*}";function anotherLanguage({settings:{project},
env,languages}){if(matchFiles(project,RUBY_FILES).length>0)return;for(let language of languagesOf(project,languages)){let start=language.firstBenchmarks?.(project);if(start)return start}return programsOnPath(
"ruby",env).length>0&&matchFiles(project,[MANIFESTS]).length===0?void 0:{files:{},commands:[EXAMPLE_COMMAND],advice:["The workflow's command is only an example. Put your own in its place, and add a bu\
ild if it needs one."]}}function plainRuby(survey2){let{benchmarks}=survey2.settings,{name,settings}=libraryOf(survey2),path=exampleOf(benchmarks[0]??"","first");return{files:{[path]:firstBenchmarks(name),
...settings.length>0&&{".duel.rb":configuration(settings)}},advice:[`Replace the example in ${path} with calls to your own code.`]}}function libraryOf({settings:{project,library,config}}){if(config)return{
settings:[]};if(library!==void 0)return{name:library??void 0,settings:[]};let gems=matchFiles(project,["*.gemspec"]).map(gemspec=>basename2(gemspec,".gemspec"));if(gems.length===0)return{settings:[]};
let features=matchFiles(project,["lib/**/*.rb"]).map(file=>file.slice(4,-3)),usual=gems.sort((one,other)=>one.length-other.length).flatMap(gem=>[gem,gem.replaceAll("-","/")]).find(name2=>features.includes(
name2));if(usual)return{name:usual,settings:gems.length>1?[`c.library = ${rubyString(usual)}`]:[]};let[name,...others]=features.filter(feature=>!feature.includes("/"));return name&&others.length===0?{
name,settings:[`c.library = ${rubyString(name)}`]}:{settings:["c.library = nil # What to require before the benchmarks, if anything."]}}async function init(flags){let options=parseOptions(flags,flagLabel),project=await survey(options),before=await changesIn(project),{files,commands:starting=[],advice,obstacle}=await chooseStart(project),
left=[...await changesIn(project)].filter(path=>!before.has(path)),commands=options.commands??(project.settings.commands.length>0?[]:starting);for(let[path,text]of Object.entries(files))await print(create(
resolve(options.project,path),text));let others=otherLanguages(project,commands);if(flags.gitlab){let job2=gitLabJob(project,commandLine([],{...options,commands},project.top),others);for(let[path,text]of Object.
entries(job2.files))await print(create(path,text));others.advice.push(...job2.advice)}else{let workflow2=existingWorkflow(project),text=workflowText(project,{commands,build:options.build,runners:options.
runners},others);await print(workflow2?kept(workflow2):create(workflowPath(project),text))}for(let path of left)await print(`Changed ${shown(path)}, as the application ran`);let again=flags.gitlab?["i\
nit","--gitlab"]:"init",next=obstacle?[obstacle,"",`Mend that, and then run: ${commandLine(again,options)}`]:[`To try each benchmark, use: ${commandLine("check",{...options,commands})}`,`To compare wi\
th ${project.mainBranch} now, run: ${commandLine("--force",{...options,commands})}`];return await print(linesOf(["",...advice,...others.advice,...next].join(`
`)).join(`
`)),obstacle?2:0}async function changesIn({git,top,directory}){let paths=(await git.ask("--no-optional-locks","status","--porcelain","-z","--no-renames","--ignored")??"").split("\0").map(entry=>entry.
replace(/^\s?\S+ +|\/$/g,"")),state=join7(directory,STATE),own=paths.filter(path=>path&&isWithin(directory,path)&&!isWithin(path,state)&&!isWithin(state,path));return new Set(own.map(path=>join7(top,path)))}
function create(path,text){if(entryAt(path))return kept(path);try{mkdirSync(dirname(path),{recursive:!0}),writeFileSync2(path,text,{flag:"wx"})}catch(error){throw error.syscall==="write"&&remove(path),
new CannotCompare(`Cannot write ${shown(path)} (${reasonOf(error)}).`)}return`Created ${shown(path)}`}function kept(path){return`Kept    ${shown(path)}`}function shown(path){return oneLine(relative2("\
.",path))}function commandLine(words,{project,build,commands=[],runners=[]},from="."){let folder=relative2(from,project);return[...["duel",words].flat(),...folder?["--candidate",folder]:[],...build?["\
--build",build]:[],...runners.length>0?["--runners",runners.join(",")]:[],...commands.flatMap(({name,command})=>["--command",`${name}=${command}`])].map(shellWord).join(" ")}export{init};
