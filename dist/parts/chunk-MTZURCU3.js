import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{getSystemErrorMap}from"node:util";var CannotCompare=class extends Error{constructor(message,side){super(message);this.side=side}side},NothingToCompare=class extends Error{};function messageOf(error){
return error instanceof Error?error.message:String(error)}function reasonOf(error){return getSystemErrorMap().get(error.errno??0)?.[1]??messageOf(error)}export{CannotCompare,NothingToCompare,messageOf,reasonOf};
