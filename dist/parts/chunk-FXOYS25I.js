import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{bySide}from"./chunk-PUMJJKJ7.js";import{NEVER,_enum,boolean,number,preprocess,string,stringbool,union}from"./chunk-D6Q4APRP.js";import{CannotCompare,NothingToCompare,messageOf}from"./chunk-MTZURCU3.js";function stoppedResult(error){return{schema:1,status:error instanceof NothingToCompare?"nothing_to_compare":"error",message:explain(error),unprepared:error instanceof CannotCompare&&error.side||null,seconds:0,
...noFacts(),shard:null,across:{},benchmarks:[],trials:[]}}function explain(error){return error instanceof CannotCompare||error instanceof NothingToCompare?error.message:error instanceof Error&&"sysca\
ll"in error?/^(ENOSPC|EDQUOT)/.test(error.message)?`A disk is full (${error.message}). Duel needs room in the project, beside it and in the temporary folder.`:error.message:`Duel itself failed. Please\
 report this:
${error instanceof Error?error.stack:error}`}function noFacts(){return{settings:{},plugins:[],...bySide(()=>({commit:null,ruby:null})),dependencies:[],warnings:[]}}var DECIMAL=/^\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;function number2(error,valid){return preprocess(value=>typeof value=="string"&&DECIMAL.test(value)?Number(value):value,number({error}).refine(valid,{error}))}
function count(most){return number2(`a whole number from 1 to ${most}`,value=>Number.isInteger(value)&&value>=1&&value<=most)}function choice(...choices){return preprocess(value=>typeof value=="string"?
value.toLowerCase().replaceAll("_","-"):value,_enum(choices,{error:`one of ${choices.join(", ")}`}))}var seconds=number2("a number of seconds above 0",value=>value>0),RULES={limit:number2("a ratio of \
at least 1, such as 1.02 for 2%",value=>value>=1),confidence:number2("at least 0.5 and below 1, such as 0.99",value=>value>=.5&&value<1),timeout:seconds,timeLimit:seconds,warm:number2("a number of sec\
onds, 0 or more",value=>value>=0),jobs:count(256),processes:count(1e3),comment:choice("changes","failures","results","always","never"),failOn:choice("every-run","pull-requests","never"),pushBase:choice(
"before","last-passed")},share=number2("a number, 0 or more, such as 0.05 for 5%",value=>value>=0),text=string({error:"text"}),flag=union([boolean(),stringbool()],{error:"true or false"}),RUBY_ANCHORS={
"\\A":"^","\\z":"$","\\Z":"$"},pattern=text.transform((source,context)=>{try{return new RegExp(source.replace(/\\./g,escaped=>RUBY_ANCHORS[escaped]??escaped))}catch(error){return context.addIssue(`a r\
egular expression (${messageOf(error).split(": ").at(-1)?.toLowerCase()})`),NEVER}}),SHARD="K/N with K from 1 to N, such as 2/4",shard=text.regex(/^\d{1,4} *\/ *\d{1,4}$/,SHARD).transform(value=>({index:Number(
value.split("/")[0]),count:Number(value.split("/")[1])})).refine(({index,count:count2})=>index>=1&&index<=count2,SHARD),namedCommand=text.transform(value=>{let[name="",...rest]=value.split("=");return{
name:name.trim(),command:rest.join("=").trim()}}).refine(({name,command})=>name&&command,"NAME=SHELL COMMAND, such as 'export=bin/export --all'");function check(schema,value,label){let parsed=schema.safeParse(
value);if(parsed.success)return parsed.data;let shown=typeof value=="number"?String(value):JSON.stringify(value);throw new CannotCompare(`${label} must be ${parsed.error.issues[0]?.message}, not ${shown}\
.`)}function readAll(readers){let values={},mistakes=new Set;for(let key of Object.keys(readers))try{let value=readers[key]();value!==void 0&&(values[key]=value)}catch(error){if(!(error instanceof CannotCompare))
throw error;mistakes.add(error.message)}if(mistakes.size>0)throw new CannotCompare([...mistakes].join(`
`));return values}export{stoppedResult,noFacts,RULES,share,text,flag,pattern,shard,namedCommand,check,readAll};
