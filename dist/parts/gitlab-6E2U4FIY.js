import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{gather}from"./chunk-5SWCRVND.js";import"./chunk-CU7EMILC.js";import"./chunk-D4UINUNP.js";import"./chunk-VRQHNRAD.js";import"./chunk-6DN4A5UJ.js";import{Step,measure,
trustIfForeign}from"./chunk-AOY2ZHT6.js";import"./chunk-RCJ4LLCC.js";import{failsStep,reportInComment,retractComment}from"./chunk-3FNR7JC2.js";import{writeArtifacts}from"./chunk-GM7UM36J.js";
import"./chunk-Q4EZ3VFM.js";import"./chunk-G7UIBPWB.js";import"./chunk-GJGDSRCO.js";import{resolveSettings}from"./chunk-CUI7PY3R.js";import"./chunk-QWMCL6BX.js";import"./chunk-UJ6FSPQA.js";
import"./chunk-W6TXQO4R.js";import"./chunk-C33QMIN7.js";import{TOKEN_VARIABLE,takeToken}from"./chunk-6TK5IPK3.js";import{withFront}from"./chunk-N7OR3XRL.js";import{announce}from"./chunk-452HOPPC.js";
import{complain}from"./chunk-AOMDFTKG.js";import"./chunk-H4Q7KKRP.js";import"./chunk-SOVGGUOL.js";import"./chunk-JM6FNZ5D.js";import"./chunk-UNPWRHFT.js";import"./chunk-WUCLXDAO.js";
import{settingsPaths}from"./chunk-TQEVG44M.js";import{redact}from"./chunk-ZDW6I6X3.js";import{stoppedResult}from"./chunk-ZDXZNT3Z.js";import"./chunk-D4ORB7AJ.js";import"./chunk-ZVUSD4ZY.js";
import"./chunk-2VWBET6B.js";import"./chunk-VILGHE5E.js";import"./chunk-HONE4VGV.js";import"./chunk-SUCBMZHP.js";import"./chunk-7UZNQFUF.js";import"./chunk-PQ3CSMYE.js";
import"./chunk-ILHQVKER.js";import"./chunk-BJYCIJNC.js";import"./chunk-TLUYBAED.js";import"./chunk-ZX7UHYZE.js";import"./chunk-BWTFXVZD.js";import"./chunk-6PAL3G5T.js";
import"./chunk-5I6C4MEN.js";import"./chunk-GPLFXDVG.js";import"./chunk-G4HWTMBA.js";import"./chunk-R7NFRQGH.js";import"./chunk-5TFA2X4C.js";import"./chunk-U4PWPUK6.js";
import"./chunk-MHZVWKEK.js";import"./chunk-AYY3HEGN.js";import"./chunk-UHNYP7HG.js";import"./chunk-QEVR4ICP.js";import"./chunk-HIUQG33Q.js";import"./chunk-2UHWUQHC.js";
import"./chunk-HQ6PUYLS.js";import"./chunk-MTZURCU3.js";import"./chunk-5LXLIHVQ.js";import"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";import{relative}from"node:path";var ADVICE={noCheckout:"Set GIT_STRATEGY to fetch or clone, and use an image that has git.",cannotFetch:"Check that the job can reach the repository, or set GIT_DEPTH to 0.",cannotComment:`${TOKEN_VARIABLE}\
 needs the scope \`api\` and the role Reporter.`,cannotRecord:`It needs ${TOKEN_VARIABLE}, with the scope \`write_repository\` and the role Developer.`,servesStrangers:""},GitLabStep=class extends Step{constructor(job,options,warn){
super();this.job=job;this.options=options;this.warn=warn}job;options;warn;forgeName="GitLab";advice=ADVICE;cache=void 0;commentKey=process.env.DUEL_COMMENT_KEY?.trim()??"";token=takeToken();canComment=this.
token!=="";client;get selection(){let{project,config,toml,gemfile,ruby,filter}=this.options,folder=relative(this.job.workspace,project),usual=Object.values(settingsPaths({project})),named=[config,toml].
map(file=>file&&!usual.includes(file)&&relative(project,file));return[folder,...named,gemfile,ruby,filter].filter(Boolean).map(String)}get identity(){return[this.job.name,this.selection]}get title(){let{
name}=this.job;return this.selection.length>0?`${name} (${this.selection.join(", ")})`:this.leg&&name}get leg(){return this.job.name.match(/: \[(.*)\]$/)?.[1]??""}variant(isShard){let folder=relative(
this.job.workspace,this.options.project),others=this.selection.filter(part=>part!==folder);return[this.commentKey,...others,isShard?"":this.leg].filter(Boolean).join(", ")}forge(){return this.client??=
this.connect(),this.client}gitAuthorization(purpose){let{CI_JOB_TOKEN}=process.env,login=purpose==="push"&&this.token?`duel:${this.token}`:CI_JOB_TOKEN&&`gitlab-ci-token:${CI_JOB_TOKEN}`;return login&&
`basic ${Buffer.from(login).toString("base64")}`}async connect(){let{api,server,repository}=this.job,{CI_JOB_TOKEN="",CI_SERVER_TLS_CA_FILE}=process.env;if(!api)throw new Error("CI_API_V4_URL is not s\
et");let[{Api},{GitLab}]=await Promise.all([import("./api-J2VDJZSE.js"),import("./client-KR7TTWRQ.js")]),headers={[this.token?"private-token":"job-token"]:this.token||CI_JOB_TOKEN};return new GitLab(
new Api(api,headers,CI_SERVER_TLS_CA_FILE),server,repository)}};var JobCommand=class{constructor(job,options,outputs){this.options=options;this.outputs=outputs;let warn=message=>{complain(`Warning: ${redact(message,process.env)}`)};this.step=new GitLabStep(job,options,
warn)}options;outputs;step;compare(){return this.conclude(front=>{this.outputs.claim();let env={...front.env,...trustIfForeign(this.options.project)},html=this.outputs.wants("html")?"always":"of findi\
ngs";return measure(this.step,this.options,{...front,env,html})})}report(reading){return this.conclude(()=>gather(this.step,this.options,async()=>({read:await reading,rows:[]})))}async conclude(work){
let{step,options}=this,stopped=error=>({result:{...stoppedResult(error),shard:options.shard?{...options.shard,rounds:{}}:null},policy:resolveSettings({...options.shard&&{comment:"never"},...options},{})}),
conclusion=await withFront(work,error=>this.publish(stopped(error),()=>retractComment(step))).catch(stopped);return this.publish(conclusion,(shown,page)=>reportInComment(step,shown,page))}async publish({
result:found,policy},writeNote){let result=redact(found,process.env),page=writeArtifacts(this.step,result);try{let status=await announce(result,this.outputs);return failsStep(result,policy.failOn,this.
step.job)?status:0}finally{policy.comment!=="never"&&await writeNote({result,policy},page)}}};export{JobCommand};
