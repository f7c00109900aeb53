import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{variablesHolding}from"./chunk-H4Q7KKRP.js";import{alwaysBlank}from"./chunk-ZDW6I6X3.js";var TOKEN_VARIABLE="DUEL_GITLAB_TOKEN",taken;function takeToken(){return taken??=withdraw(),taken}function withdraw(){let token=process.env[TOKEN_VARIABLE]?.trim()??"";if(delete process.env[TOKEN_VARIABLE],
token===process.env.CI_JOB_TOKEN)return"";alwaysBlank(token);for(let name of variablesHolding(token,process.env))delete process.env[name];return token}export{TOKEN_VARIABLE,takeToken};
