import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{randomUUID}from"node:crypto";function withoutCommands(text){if(!/::|##\[/.test(text))return text;let token=randomUUID();return`::stop-commands::${token}
${text}
::${token}::`}export{withoutCommands};
