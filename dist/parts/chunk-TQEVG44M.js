import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{join}from"node:path";var SETTINGS_FILES={config:".duel.rb",toml:".duel.toml"};function settingsPaths({project,config,toml}){return{config:config??join(project,SETTINGS_FILES.config),toml:toml??
join(project,SETTINGS_FILES.toml)}}export{SETTINGS_FILES,settingsPaths};
