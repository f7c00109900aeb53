import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{array,int,object,string}from"./chunk-COHLVN6P.js";import"./chunk-7PVHGFRR.js";var DEVELOPER=30,account=object({username:string()}),member=account.extend({access_level:int()}),commit=object({message:string()}),note=object({id:int(),body:string().nullish(),author:account.nullish()}),
mergeRequest=object({iid:int(),description:string().nullable(),labels:array(string()),author:account.nullable(),state:string(),sha:string().nullable(),target_branch:string(),source_project_id:int().nullable(),
target_project_id:int()}).transform(it=>({number:it.iid,description:it.description??"",labels:it.labels,author:it.author?.username,fromMember:it.source_project_id===it.target_project_id,merged:it.state===
"merged",head:it.sha??"",targetBranch:it.target_branch,sourceRepository:void 0})),GitLab=class{constructor(api,server,path){this.api=api;this.server=server;this.path=path;this.project=`/projects/${encodeURIComponent(
path)}`}api;server;path;project;login;async viewer(){return this.login??=account.parse(await this.api.call("GET","/user")).username,this.login}async comments(pull){let query={order_by:"created_at",sort:"\
asc",activity_filter:"only_comments"};return(await this.api.list(this.of(pull,"/notes"),query)).map(it=>this.comment(pull,it))}async createComment(pull,body){return this.comment(pull,await this.api.call(
"POST",this.of(pull,"/notes"),{body:inert(body)}))}async updateComment(pull,id,body){await this.api.call("PUT",this.of(pull,`/notes/${id}`),{body:inert(body)})}async deleteComment(pull,id){await this.
api.call("DELETE",this.of(pull,`/notes/${id}`))}async pull(number){return mergeRequest.parse(await this.api.call("GET",this.of(number)))}async pullsWith(sha){return array(mergeRequest).parse(await this.
api.list(`${this.project}/repository/commits/${sha}/merge_requests`))}async commitMessages(pull){return(await this.api.list(this.of(pull,"/commits"))).map(it=>commit.parse(it).message)}async canPush(username){
return array(member).parse(await this.api.list(`${this.project}/members/all`,{query:username})).some(it=>it.username===username&&it.access_level>=DEVELOPER)}of(pull,part=""){return`${this.project}/mer\
ge_requests/${pull}${part}`}comment(pull,answer){let{id,body,author}=note.parse(answer),url=`${this.server}/${this.path}/-/merge_requests/${pull}#note_${id}`;return{id,body:body??"",url,author:author?.
username}}};function inert(body){return body.replace(/^\//gm," /")}export{GitLab};
