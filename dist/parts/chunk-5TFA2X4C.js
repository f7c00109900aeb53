import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var LANGUAGES=["ruby","node","go","python"];function isLanguage(name){return LANGUAGES.some(language=>language===name)}export{LANGUAGES,isLanguage};
