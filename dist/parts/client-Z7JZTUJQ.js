import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{pullRequest}from"./chunk-MCUN5IOL.js";import{getOctokit,require_light,retry}from"./chunk-HAXQDOLM.js";import"./chunk-TSRKYAHP.js";import{array,int,object,string}from"./chunk-COHLVN6P.js";
import{__toESM}from"./chunk-7PVHGFRR.js";import{randomUUID}from"node:crypto";var import_light=__toESM(require_light(),1),VERSION="0.0.0-development",noop=()=>Promise.resolve();function wrapRequest(state,request,options){return state.retryLimiter.schedule(doRequest,state,request,
options)}async function doRequest(state,request,options){let{pathname}=new URL(options.url,"http://github.test"),isAuth=isAuthRequest(options.method,pathname),isWrite=!isAuth&&options.method!=="GET"&&
options.method!=="HEAD",isSearch=options.method==="GET"&&pathname.startsWith("/search/"),isGraphQL=pathname.startsWith("/graphql"),jobOptions=~~request.retryCount>0?{priority:0,weight:0}:{};state.clustering&&
(jobOptions.expiration=1e3*60),(isWrite||isGraphQL)&&await state.write.key(state.id).schedule(jobOptions,noop),isWrite&&state.triggersNotification(pathname)&&await state.notifications.key(state.id).schedule(
jobOptions,noop),isSearch&&await state.search.key(state.id).schedule(jobOptions,noop);let req=(isAuth?state.auth:state.global).key(state.id).schedule(jobOptions,request,options);if(isGraphQL){let res=await req;
if(res.data.errors!=null&&res.data.errors.some(error=>error.type==="RATE_LIMITED"))throw Object.assign(new Error("GraphQL Rate Limit Exceeded"),{response:res,data:res.data})}return req}function isAuthRequest(method,pathname){
return method==="PATCH"&&/^\/applications\/[^/]+\/token\/scoped$/.test(pathname)||method==="POST"&&(/^\/applications\/[^/]+\/token$/.test(pathname)||/^\/app\/installations\/[^/]+\/access_tokens$/.test(
pathname)||pathname==="/login/oauth/access_token")}var triggers_notification_paths_default=["/orgs/{org}/invitations","/orgs/{org}/invitations/{invitation_id}","/orgs/{org}/teams/{team_slug}/discussio\
ns","/orgs/{org}/teams/{team_slug}/discussions/{discussion_number}/comments","/repos/{owner}/{repo}/collaborators/{username}","/repos/{owner}/{repo}/commits/{commit_sha}/comments","/repos/{owner}/{rep\
o}/issues","/repos/{owner}/{repo}/issues/{issue_number}/comments","/repos/{owner}/{repo}/issues/{issue_number}/sub_issue","/repos/{owner}/{repo}/issues/{issue_number}/sub_issues/priority","/repos/{own\
er}/{repo}/pulls","/repos/{owner}/{repo}/pulls/{pull_number}/comments","/repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies","/repos/{owner}/{repo}/pulls/{pull_number}/merge","/rep\
os/{owner}/{repo}/pulls/{pull_number}/requested_reviewers","/repos/{owner}/{repo}/pulls/{pull_number}/reviews","/repos/{owner}/{repo}/releases","/teams/{team_id}/discussions","/teams/{team_id}/discuss\
ions/{discussion_number}/comments"];function routeMatcher(paths){let regex2=`^(?:${paths.map(path=>path.split("/").map(c=>c.startsWith("{")?"(?:.+?)":c).join("/")).map(r=>`(?:${r})`).join("|")})[^/]*$`;
return new RegExp(regex2,"i")}var regex=routeMatcher(triggers_notification_paths_default),triggersNotification=regex.test.bind(regex),groups={},createGroups=function(Bottleneck,common){groups.global=new Bottleneck.
Group({id:"octokit-global",maxConcurrent:10,...common}),groups.auth=new Bottleneck.Group({id:"octokit-auth",maxConcurrent:1,...common}),groups.search=new Bottleneck.Group({id:"octokit-search",maxConcurrent:1,
minTime:2e3,...common}),groups.write=new Bottleneck.Group({id:"octokit-write",maxConcurrent:1,minTime:1e3,...common}),groups.notifications=new Bottleneck.Group({id:"octokit-notifications",maxConcurrent:1,
minTime:3e3,...common})};function throttling(octokit,octokitOptions){let{enabled=!0,Bottleneck=import_light.default,id="no-id",timeout=1e3*60*2,connection}=octokitOptions.throttle||{};if(!enabled)return{};
let common={timeout};typeof connection<"u"&&(common.connection=connection);let state=Object.assign({clustering:connection!=null,triggersNotification,fallbackSecondaryRateRetryAfter:60,retryAfterBaseValue:1e3,
id},octokitOptions.throttle);if(typeof state.onSecondaryRateLimit!="function"||typeof state.onRateLimit!="function")throw new Error(`octokit/plugin-throttling error:
        You must pass the onSecondaryRateLimit and onRateLimit error handlers.
        See https://octokit.github.io/rest.js/#throttling

        const octokit = new Octokit({
          throttle: {
            onSecondaryRateLimit: (retryAfter, options) => {/* ... */},
            onRateLimit: (retryAfter, options) => {/* ... */}
          }
        })
    `);let initialized=!1,initializeBottleneck=()=>{if(initialized)return;initialized=!0,groups.global==null&&createGroups(Bottleneck,common),state.global=state.global??groups.global,state.auth=state.
auth??groups.auth,state.search=state.search??groups.search,state.write=state.write??groups.write,state.notifications=state.notifications??groups.notifications,state.retryLimiter=state.retryLimiter??new Bottleneck;
let events={},emitter=new Bottleneck.Events(events);events.on("secondary-limit",state.onSecondaryRateLimit),events.on("rate-limit",state.onRateLimit),events.on("error",e=>octokit.log.warn("Error in th\
rottling-plugin limit handler",e)),state.retryLimiter.on("failed",async function(error,info){let[state2,request,options]=info.args,{pathname}=new URL(options.url,"http://github.test");if(!(pathname.startsWith(
"/graphql")&&error.status!==401||error.status===403||error.status===429))return;let retryCount=~~request.retryCount;request.retryCount=retryCount,options.request.retryCount=retryCount;let{wantRetry,retryAfter:retryAfter2=0}=await(async function(){
if(/\bsecondary rate\b/i.test(error.message)){let retryAfter22=Number(error.response.headers["retry-after"])||state2.fallbackSecondaryRateRetryAfter;return{wantRetry:await emitter.trigger("secondary-l\
imit",retryAfter22,options,octokit,retryCount),retryAfter:retryAfter22}}if(error.response.headers!=null&&error.response.headers["x-ratelimit-remaining"]==="0"||(error.response.data?.errors??[]).some(error2=>error2.
type==="RATE_LIMITED")){let rateLimitReset=new Date(~~error.response.headers["x-ratelimit-reset"]*1e3).getTime(),retryAfter22=Math.max(Math.ceil((rateLimitReset-Date.now())/1e3)+1,0);return{wantRetry:await emitter.
trigger("rate-limit",retryAfter22,options,octokit,retryCount),retryAfter:retryAfter22}}return{}})();if(wantRetry)return request.retryCount++,retryAfter2*state2.retryAfterBaseValue})};return octokit.hook.
wrap("request",(request,options)=>(initializeBottleneck(),wrapRequest(state,request,options))),{}}throttling.VERSION=VERSION;throttling.triggersNotification=triggersNotification;var RETRIES=2,SECONDS_TO_ANSWER=15,LONGEST_WAIT_SECONDS=60,account=object({login:string()}),comment=object({id:int(),body:string().default(""),html_url:string(),user:account.nullable()}).transform(({id,
body,html_url,user})=>({id,body,url:html_url,author:user?.login})),GitHub=class{api;graphql;repo;login;constructor(token,repository,url){let[owner="",repo=""]=repository.split("/");this.repo={owner,repo},
this.api=connect(token,url),this.graphql=connect(token,url).graphql}viewer(){return this.login=this.login?.catch(()=>this.askViewer())??this.askViewer(),this.login}async comments(pull){let query={...this.
repo,issue_number:pull,per_page:100};return array(comment).parse(await this.api.paginate(this.api.rest.issues.listComments,query))}async createComment(pull,body){let request={...this.repo,issue_number:pull,
body,request:{retries:0}};return comment.parse((await this.api.rest.issues.createComment(request)).data)}async updateComment(_pull,id,body){await this.api.rest.issues.updateComment({...this.repo,comment_id:id,
body})}async deleteComment(_pull,id){await this.api.rest.issues.deleteComment({...this.repo,comment_id:id})}async pull(number){return pullRequest.parse((await this.api.rest.pulls.get({...this.repo,pull_number:number})).
data)}async openPullsFrom(head){let query={...this.repo,head,state:"open",per_page:100};return array(pullRequest).parse(await this.api.paginate(this.api.rest.pulls.list,query))}async pullsWith(commit){
let query={...this.repo,commit_sha:commit,per_page:100};return array(pullRequest).parse((await this.api.rest.repos.listPullRequestsAssociatedWithCommit(query)).data)}async commitMessages(pull){let query={
...this.repo,pull_number:pull,per_page:100};return(await this.api.paginate(this.api.rest.pulls.listCommits,query)).map(({commit})=>commit.message)}async canPush(username){let{data}=await this.api.rest.
repos.getCollaboratorPermissionLevel({...this.repo,username});return["write","admin","owner"].includes(data.permission)}async askViewer(){let answer=await this.graphql("{ viewer { login } }").catch(unlessRefused);
return answer?object({viewer:account}).parse(answer).viewer.login:(await this.api.rest.users.getAuthenticated().catch(unlessRefused))?.data.login??"github-actions[bot]"}};function connect(token,baseUrl){
let worthWaiting=(seconds,_request,_octokit,tries)=>seconds<=LONGEST_WAIT_SECONDS&&tries<RETRIES,options={baseUrl,retry:{retries:RETRIES,doNotRetry:[400,401,403,404,405,410,422,429,451]},throttle:{id:randomUUID(),
onRateLimit:worthWaiting,onSecondaryRateLimit:worthWaiting}};return getOctokit(token,options,deadline,wholeAnswers,retryAfter,retry,throttling)}function deadline(octokit){octokit.hook.before("request",
options=>{options.request={...options.request,signal:AbortSignal.timeout(SECONDS_TO_ANSWER*1e3)}})}function wholeAnswers(octokit){octokit.hook.after("request",({status,data},request)=>{if(!(status===204||
typeof data!="string"))throw Object.assign(new Error("GitHub's answer was cut off"),{status:500,request})})}function retryAfter(octokit){octokit.hook.error("request",error=>{throw"response"in error&&error.
response?.headers["retry-after"]&&!/secondary rate/i.test(error.message)&&(error.message+=" (a secondary rate limit)"),error})}function unlessRefused(error){if(error.status!==void 0&&error.status>=429)
throw error}export{GitHub};
