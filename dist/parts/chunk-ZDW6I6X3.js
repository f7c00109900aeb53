import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var CUT_AFTER=/^.{0,6}?(\.\.\.|\xe2\x80\xa6)/s,CUT_BEFORE=/(\.\.\.|\xe2\x80\xa6).{0,6}$/s;var ENTITIES={amp:"&",lt:"<",gt:">",quot:'"',apos:"'"},utf8=text=>Buffer.from(text).toString("latin1"),byte=(digits,radix=16)=>String.fromCharCode(Number.parseInt(digits,radix)%256),character=code=>code<=
1114111?utf8(String.fromCodePoint(code)):"",hexCharacter=digits=>character(Number.parseInt(digits,16)),ESCAPES=[[/\x1b\[([\d;]*)m/,()=>""],[/\\(u[dD][89abAB][\da-fA-F]{2}\\+u[\da-fA-F]{4})/,pair=>utf8(
JSON.parse(`"\\${pair.replace(/\\+/,"\\")}"`))],[/\\u([\da-fA-F]{4})/,hexCharacter],[/\\U([\da-fA-F]{8})/,hexCharacter],[/\\u\{([\da-fA-F]{1,6})\}/,hexCharacter],[/(?:\\x|%)([\da-fA-F]{2})/,byte],[/\\([0-3][0-7]{2})/,
digits=>byte(digits,8)],[/\\([abefnrtv])/,()=>" "],[/\\+(\/)/,slash=>slash],[/&#([xX][\da-fA-F]{1,6}|\d{1,7});/,digits=>character(+`0${digits}`)],[/&(amp|lt|gt|quot|apos);/,name=>ENTITIES[name]??""]],
ESCAPE=new RegExp(ESCAPES.map(([{source}])=>source).join("|"),"g"),FILLER=/[\0- \x7f\\'"+]+/g;function rewritten({bytes,spans},pattern,meaning){let next={bytes:"",spans:[]},done=0,copyUpTo=end=>{next.
bytes+=bytes.slice(done,end);for(let span of spans.slice(done,end))next.spans.push(span)};for(let match of bytes.matchAll(pattern)){copyUpTo(match.index),done=match.index+match[0].length;for(let meant of meaning(
match))next.bytes+=meant,next.spans.push(spanOf(spans,match.index,done))}return copyUpTo(bytes.length),next}function spanOf(spans,from,to){return[spans[from]?.[0]??0,spans[to-1]?.[1]??0]}function unescaped([
,...groups]){let index=groups.findIndex(group=>group!==void 0);return ESCAPES[index]?.[1](groups[index]??"")??""}function readingsOf(text){let reading={bytes:utf8(text),spans:[]},at=0;for(let letter of text){
let span=[at,at+letter.length];for(let left=Buffer.byteLength(letter);left>0;left--)reading.spans.push(span);at=span[1]}let readings=[reading];for(;readings.length<=4&&reading.bytes.search(ESCAPE)>=0;)
reading=rewritten(reading,ESCAPE,unescaped),readings.push(reading);return readings}function groupsIn(text,pattern){return readingsOf(text).flatMap(({bytes,spans})=>[...bytes.matchAll(pattern)].flatMap(
({indices=[]})=>indices.slice(1).flatMap(group=>group?[spanOf(spans,...group)]:[])))}function base64Of(text){let size=Buffer.byteLength(text);return["base64","base64url"].flatMap(alphabet=>{let after=lead=>Buffer.
from(" ".repeat(lead)+text).toString(alphabet),inner=lead=>after(lead).slice(Math.ceil(lead*4/3),(lead+size)*4/3);return[after(0),...[0,1,2].map(inner)]})}function*placesOf(part,text){for(let at=text.
indexOf(part);at>=0;at=text.indexOf(part,at+1))yield at}function joined({bytes,spans},at){return at>0&&/^[a-z\d]{2}$/i.test(bytes.slice(at-1,at+1))&&spans[at-1]?.[1]===spans[at]?.[0]}var Spellings=class{wanted=new Map;windows=new Set;add(text,random){
let bare=spelling=>spelling.replace(FILLER,""),written=readingsOf(text).map(({bytes})=>bare(bytes));for(let spelling of written)spelling.length>1&&this.wanted.set(spelling,spelling.length<8);let encoded=base64Of(
text).map(bare);for(let spelling of encoded)spelling.length>=4&&this.wanted.set(spelling,!1);for(let spelling of random?[...written,...encoded]:encoded)for(let at=0;at+10<=spelling.length;at++)this.windows.
add(spelling.slice(at,at+10))}findIn(text){return readingsOf(text).flatMap(layer=>{let reading=rewritten(layer,FILLER,()=>"");return[...this.wholes(reading),...this.stretches(reading.bytes),...this.halves(
reading.bytes)].map(found=>spanOf(reading.spans,...found))})}*wholes(reading){for(let[spelling,word]of this.wanted)if(reading.bytes.includes(spelling))for(let from of placesOf(spelling,reading.bytes)){
let to=from+spelling.length;(!word||!(joined(reading,from)||joined(reading,to)))&&(yield[from,to])}}*stretches(bytes){for(let at=0;at+10<=bytes.length;at++)this.windows.has(bytes.slice(at,at+10))&&(yield[
at,at+10])}*halves(bytes){if(/\.\.\.|\xe2\x80\xa6/.test(bytes)){for(let spelling of this.wanted.keys())if(!(spelling.length<=4)){for(let from of placesOf(spelling.slice(0,4),bytes)){let to=from;for(;to<
bytes.length&&bytes[to]===spelling[to-from];)to++;CUT_AFTER.test(bytes.slice(to,to+9))&&(yield[from,to])}for(let at of placesOf(spelling.slice(-4),bytes)){let to=at+4,from=to;for(;from>0&&bytes[from-1]===
spelling.at(from-1-to);)from--;CUT_BEFORE.test(bytes.slice(Math.max(0,from-9),from))&&(yield[from,to])}}}}};import{existsSync}from"node:fs";import{dirname,resolve}from"node:path";var anyOf=words=>new RegExp(`^(${words.trim().split(/\s+/).join("|")})$`),HARMLESS_NAME=anyOf(`
  GITHUB_(ACTION(_REF|_REPOSITORY)?|(TRIGGERING_)?ACTOR|(API|GRAPHQL|SERVER)_URL|(BASE_|HEAD_)?REF|REF_(NAME|TYPE))
  GITHUB_(EVENT_NAME|JOB|REPOSITORY(_OWNER)?|RUN_ID|SHA|WORKFLOW(_REF|_SHA)?|WORKSPACE)
  RUNNER_(ARCH|ENVIRONMENT|NAME|OS|TEMP|TOOL_CACHE) Image(OS|Version) INPUT_.*
  CI_(API_(V4|GRAPHQL)_URL|BUILDS_DIR|CONFIG_PATH|DEFAULT_BRANCH(_SLUG)?|OPEN_MERGE_REQUESTS|(REGISTRY|DEPLOY)_USER)
  CI_COMMIT_(AUTHOR|BRANCH|REF_(NAME|SLUG)|((BEFORE|SHORT)_)?SHA|TAG|TIMESTAMP) GITLAB_(FEATURES|USER_(ID|LOGIN|NAME))
  CI_(JOB|PIPELINE)_(I?ID|(GROUP_)?NAME(_SLUG)?|IMAGE|SOURCE|STAGE|STATUS|URL|(CREATED|STARTED)_AT)
  CI_PROJECT_(DIR|ID|NAME|(ROOT_)?NAMESPACE(_SLUG)?|PATH(_SLUG)?|REPOSITORY_LANGUAGES|TOPICS|URL|VISIBILITY)
  CI_MERGE_REQUEST_((SOURCE_)?PROJECT_(ID|PATH|URL)|(SOURCE|TARGET)_BRANCH_(NAME|SHA)|DIFF_(ID|BASE_SHA)|I?ID)
  CI_MERGE_REQUEST_(ASSIGNEES|EVENT_TYPE|REF_PATH) CI_SERVER_(FQDN|HOST|NAME|SHELL_SSH_HOST|URL|VERSION)
  CI_RUNNER_(DESCRIPTION|EXECUTABLE_ARCH|TAGS|VERSION)
  DUEL_(BASE|FILTER|IGNORE|SCRIPTS|WATCH)
  PATH HOME (OLD)?PWD USER LOGNAME HOSTNAME SHELL TERM TZ LANG LANGUAGE LC_[A-Z]+ DEBIAN_FRONTEND
  (RAILS|RACK|NODE|APP)_ENV RUBY(OPT|LIB|_VERSION) GEM_(HOME|PATH) BUNDLE_(GEMFILE|PATH|WITH|WITHOUT|ONLY)
  CC CXX (C|CXX|CPP|LD|MAKE|RUST|GO)FLAGS GO(OS|ARCH|TOOLCHAIN) NODE_OPTIONS GIT_(AUTHOR|COMMITTER)_NAME`),PUBLISHED_TEXT=/^CI_(COMMIT|MERGE_REQUEST|PROJECT|RELEASE|PIPELINE_SCHEDULE)_(TITLE|(TAG_)?MESSAGE|DESCRIPTION|LABELS|MILESTONE)$/,
HARMLESS_VALUE=anyOf(`
  true false yes off none null auto always never enabled disabled default latest stable
  production development staging test release debug info warn warning error verbose baseline candidate main master
  localhost 127.0.0.1 0.0.0.0 root admin user runner password secret plain login git duel benchmarks?
  ruby rails python3? node linux ubuntu postgres(ql)? mysql2? mariadb trilogy sqlite3? redis memcached`),SECRET_NAME=/TOKEN|SECRET|PASS|.PWD|CRED|AUTH(?!OR(?!IZ))|(KEYS?|(^|_)(PAT|PIN|PW))$|^BUNDLE_(?!BUILD__|PATH__)\w+__/i,
SHORTEST=3,SHORTEST_WORD=6,SHORTEST_IN_NAMES=9,SHORTEST_RANDOM=8,SHORTEST_FIELD=12,NUMBER=/^(\d{1,7}|v?\d+(\.\d+){1,2})$/,WORD=/^(?=.{1,20}$)(([a-z]+|[A-Z]+|[A-Z][a-z]+)([A-Z][a-z]{2,})*\d{0,3}|\d{1,7}[a-z]{0,2})$/,
PASSWORD=/:\/\/[^\s:/[]*:(?!\d+["',)]|(?<=(?:http|ws)s?:\/\/[^\s:/]*:)\d+\/)((?:(?!:\/\/)\S)+?(?:@[^\s"',@:]*(?<!\/)(?=@))*)@/,LONE_TOKEN=/:\/\/(?!git@)([^\s:/?#@"']+)@(?![^\s/]*@)|:\/\/([\w-]{20,}):[^\s/@]*@/,
PARAMETER=/[?&;][\w-]{0,30}(?:token|secret|password|passwd|pass|pwd|key|signature|sig|auth)=(?<=:\/\/\S*)([^\s&;#"'<>]+)/,IN_URL=new RegExp([PASSWORD,LONE_TOKEN,PARAMETER].map(({source})=>source).join(
"|"),"dgi"),ASSIGNMENT=/(?<![\w-])([\w-]+)(?:=|["']?: *)(?=("(?:\\.|[^"\\])*"|'[^']*'|[^\s;&|"']+))/g,OPTION=/(?<!\S)--?([\w-]+)[ =]["']?([^\s"'$-][^\s"';&|]*)/g,LOGIN=/^[^\s:/]+:(?!\/\/)(\S+?)(@[^@]*)?$/;
function credentialsIn(text){return/:|%3a|=|&#/i.test(text)?groupsIn(text,IN_URL):[]}function randomPartsOf(text){return(text.match(/[a-z\d]+/gi)??[]).filter(part=>!WORD.test(part))}function passwordsIn(text){
return credentialsIn(text).flatMap(span=>[["PASSWORD",text.slice(...span)]])}function assignmentsIn(text){return[...text.matchAll(ASSIGNMENT)].map(([,name="",value=""])=>[name,value.replace(/^["']|["']$/g,
"")])}function partsOf([name,value]){let[,password,host]=LOGIN.exec(value)??[],parts=[...passwordsIn(value),...assignmentsIn(value).filter(([inner])=>SECRET_NAME.test(inner))];password&&(host||SECRET_NAME.
test(name))&&parts.push(["PASSWORD",password]);let separator=SECRET_NAME.test(name)?/[\r\n,;]+|\\n/:/[\r\n]+|\\n/,fields=value.startsWith("{")?assignmentsIn(value).map(([,field])=>field):[],lines=[...value.
split(separator),...fields.filter(({length})=>length>=SHORTEST_FIELD)].map(line=>[name,line.trim()]);return[...parts,...lines.filter(([,line])=>line!==value&&line.length>=SHORTEST_WORD)]}function inCommands({
INPUT_BUILD="",INPUT_COMMANDS=""}){let commands=`${INPUT_BUILD}
${INPUT_COMMANDS.replace(/^[^=\n]*=/gm,"")}`,words=randomPartsOf(commands).filter(({length})=>length>=SHORTEST_RANDOM),assigned=assignmentsIn(commands).filter(([name])=>/^[A-Z]\w+$/.test(name)),options=[
...commands.matchAll(OPTION)].map(([,name="",value=""])=>[name,value]);return[...assigned,...options.filter(([name])=>SECRET_NAME.test(name)),...words.map(word=>["",word])]}function isPath(value,workspace){
let inFolder=path=>path.startsWith("/")&&dirname(path)!=="/"&&existsSync(dirname(path)),isThere=path=>path.startsWith(`${workspace}/`)||existsSync(resolve(workspace,path))||inFolder(path);return value.
split(":").every(isThere)}function secretsOf(env,{texts,names,commits},more=[]){let given=[...Object.entries(env).map(([name,value=""])=>[name,value]).filter(([name])=>!PUBLISHED_TEXT.test(name)),...inCommands(
env),...more],isHarmless=([name])=>HARMLESS_NAME.test(name)&&!SECRET_NAME.test(name),known=new Set(given.filter(isHarmless).map(([,value])=>value)),workspace=env.GITHUB_WORKSPACE??env.CI_PROJECT_DIR??
process.cwd(),inNames=text=>names.some(name=>name.includes(text)),isSecret=([name,value])=>{let named=SECRET_NAME.test(name),words=randomPartsOf(value).length===0;return value.length<(words&&!named?SHORTEST_WORD:
SHORTEST)||HARMLESS_VALUE.test(value.toLowerCase())||commits.some(commit=>commit.startsWith(value))||!named&&(NUMBER.test(value)||known.has(value)||names.includes(value))||(!named||value.startsWith("/"))&&
isPath(value,workspace)?!1:!(words&&(!named||value.length<SHORTEST_IN_NAMES)&&inNames(value))},isDistinct=value=>!value.includes("://")&&!value.match(/[a-z]{4,}/gi)?.some(inNames);return[...given,...given.
flatMap(partsOf),...texts.flatMap(passwordsIn)].filter(variable=>!isHarmless(variable)&&isSecret(variable)).flatMap(([name,value])=>[{value,random:SECRET_NAME.test(name)&&isDistinct(value)},...randomPartsOf(
value).filter(part=>part.length>=SHORTEST_RANDOM&&isSecret(["",part])).map(part=>({value:part,random:!0}))])}var SHORTEST_TOKEN=9,ANY_CREDENTIAL=new RegExp(`${Buffer.from("x-access-token:").toString("base64")}[\\w+/=]*`,"g"),FIXED=/^(status|verdict|kind|unprepared|commit|comment|fail_on|push_base)$/,NAMING=/^(name|file|directory|base|ruby|node|go|python|plugins|removed|edited_settings|accept_label|measure|regressed|noticed|unit|plural|benchmark|framework)$/,
METHODS="methods",BY_MEASURE=/^(timed|counted|details|statements|across|rounds)$/,withdrawn=new Set;function alwaysBlank(token){withdrawn.add(token)}function mapTexts(data,change,key=""){return typeof data==
"string"?change(data,key):Array.isArray(data)?data.map(item=>mapTexts(item,change,key)):data===null||typeof data!="object"?data:Object.fromEntries(Object.entries(data).map(([inner,value])=>BY_MEASURE.
test(key)?[change(inner,"measure"),mapTexts(value,change)]:[inner,mapTexts(value,change,key===METHODS?key:inner)]))}function shownIn(data){let shown={texts:[],names:[],commits:[]};return mapTexts(data,
(text,key)=>(key==="commit"&&shown.commits.push(text),NAMING.test(key)&&shown.names.push(text),shown.texts.push(text),text)),{...shown,texts:[...new Set(shown.texts)]}}function blank(text,spans){let kept="",
done=-1;for(let[from,to]of spans.sort(([one],[other])=>one-other))from>done&&(kept+=`${text.slice(Math.max(done,0),from)}***`),done=Math.max(done,to);return kept+text.slice(Math.max(done,0))}function redact(data,env,token="",more=[]){
let shown=shownIn(data),secrets=new Spellings;for(let known of[token,...withdrawn])known.length>=SHORTEST_TOKEN&&secrets.add(known,!0);for(let{value,random}of secretsOf(env,shown,more))secrets.add(value,
random);let blanked=new Map(shown.texts.map(text=>{let rest=text.replace(ANY_CREDENTIAL,"***");return[text,blank(rest,[...secrets.findIn(rest),...credentialsIn(rest)])]}));return mapTexts(data,(text,key)=>FIXED.
test(key)?text:blanked.get(text)??text)}export{SECRET_NAME,randomPartsOf,passwordsIn,secretsOf,alwaysBlank,redact};
