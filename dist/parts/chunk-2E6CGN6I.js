import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{print,printRaw}from"./chunk-AOMDFTKG.js";import{text}from"./chunk-BJYCIJNC.js";import{CannotCompare,reasonOf}from"./chunk-MTZURCU3.js";import{existsSync,mkdirSync,realpathSync,rmSync,statSync,writeFileSync}from"node:fs";import{dirname,resolve}from"node:path";var FORMATS=["json","markdown","html"],STANDARD_OUTPUT=["-","/dev/stdout"],Outputs=class{files=[];printed;constructor(given,inputs=[],formats=["json","markdown"]){for(let format of formats){let path=given.
one(format,text);if(path!==void 0)if(!STANDARD_OUTPUT.includes(path))this.addFile({format,path,label:given.label(format)},inputs);else{if(this.printed)throw new CannotCompare(`Only one of --${this.printed}\
 and --${format} can go to standard output.`);this.printed=format}}}get printsText(){return this.printed===void 0}wants(format){return this.printed===format||this.files.some(file=>file.format===format)}claim(){
this.eachFile(({path})=>{let existed=existsSync(path);existed&&statSync(path).isFIFO()||(writeFileSync(path,""),existed||rmSync(realpathSync(path)))})}async spare(kind,isInput){for(let{path,label,format}of this.
files)if(!(!existsSync(path)||!statSync(path).isFile()||!await isInput(path,format).catch(()=>!1)))throw new CannotCompare(`${label} would overwrite ${path}, which is ${kind}. Give ${label} a file of \
its own.`)}async deliver(renderings){let render=format=>`${format==="json"?JSON.stringify(renderings.data,null,2):(renderings[format]?.()??"").trimEnd()}
`;try{this.eachFile(({format,path})=>writeFileSync(path,render(format)))}finally{await(this.printed?printRaw(render(this.printed)):print(renderings.text()))}}addFile(file,inputs){let{path,label}=file;
if(path.startsWith("-"))throw new CannotCompare(`${label} must be followed by a file, not ${path}.`);if([...inputs,...this.files.map(other=>other.path)].map(placeOf).includes(placeOf(path)))throw new CannotCompare(
`${label} would overwrite ${path}, which this command also uses. Name another file.`);this.files.push(file)}eachFile(use){let failures=[];for(let file of this.files)try{makeFolder(dirname(resolve(file.
path))),use(file)}catch(error){this.files=this.files.filter(other=>other!==file),failures.push(`Cannot write ${file.path}, the file for ${file.label}: ${reasonOf(error)}.`)}if(failures.length>0)throw new CannotCompare(
failures.join(`
`))}};function makeFolder(folder){if(!existsSync(folder)){makeFolder(dirname(folder));try{mkdirSync(folder)}catch(error){if(!existsSync(folder))throw error}}}function placeOf(path){return existsSync(path)&&
statSync(path).isFile()?realpathSync(path):resolve(path)}export{FORMATS,Outputs};
