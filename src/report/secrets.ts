import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { groupsIn, type Span } from "../text/spellings.ts";

// Decides which values are secret. Nothing marks them, so every variable's value is, unless it is known to be harmless.

export type Variable = [name: string, value: string];

const anyOf = (words: string): RegExp => new RegExp(`^(${words.trim().split(/\s+/).join("|")})$`);

/** Variables of CI runners, shells and toolchains. Workflows name secrets GITHUB_* too, so those are listed singly. */
const HARMLESS_NAME = anyOf(`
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
  CC CXX (C|CXX|CPP|LD|MAKE|RUST|GO)FLAGS GO(OS|ARCH|TOOLCHAIN) NODE_OPTIONS GIT_(AUTHOR|COMMITTER)_NAME`);

/** GitLab's variables that hold what people wrote for all to read. "tokenizer: fewer objects" sets no password. */
const PUBLISHED_TEXT =
  /^CI_(COMMIT|MERGE_REQUEST|PROJECT|RELEASE|PIPELINE_SCHEDULE)_(TITLE|(TAG_)?MESSAGE|DESCRIPTION|LABELS|MILESTONE)$/;

/** Common settings and default passwords. They reveal nothing, and reports use them as ordinary words. */
const HARMLESS_VALUE = anyOf(`
  true false yes off none null auto always never enabled disabled default latest stable
  production development staging test release debug info warn warning error verbose baseline candidate main master
  localhost 127.0.0.1 0.0.0.0 root admin user runner password secret plain login git duel benchmarks?
  ruby rails python3? node linux ubuntu postgres(ql)? mysql2? mariadb trilogy sqlite3? redis memcached`);

/** A name cannot make a value harmless, but one like these makes even a short value or a number secret. */
export const SECRET_NAME =
  /TOKEN|SECRET|PASS|.PWD|CRED|AUTH(?!OR(?!IZ))|(KEYS?|(^|_)(PAT|PIN|PW))$|^BUNDLE_(?!BUILD__|PATH__)\w+__/i;

const SHORTEST = 3;
const SHORTEST_WORD = 6;
/** From this length, a value under a secret's name is blanked even in the name of a benchmark or a file. */
const SHORTEST_IN_NAMES = 9;
const SHORTEST_RANDOM = 8;
/** For a field of JSON whose key does not mark it as secret. */
const SHORTEST_FIELD = 12;

const NUMBER = /^(\d{1,7}|v?\d+(\.\d+){1,2})$/;
const WORD = /^(?=.{1,20}$)(([a-z]+|[A-Z]+|[A-Z][a-z]+)([A-Z][a-z]{2,})*\d{0,3}|\d{1,7}[a-z]{0,2})$/;

/**
 * A password may hold any character unescaped, which is often why its URL is in an error. Digits are taken for a port
 * only at the end of a URL, or before the path of a web address.
 */
const PASSWORD =
  /:\/\/[^\s:/[]*:(?!\d+["',)]|(?<=(?:http|ws)s?:\/\/[^\s:/]*:)\d+\/)((?:(?!:\/\/)\S)+?(?:@[^\s"',@:]*(?<!\/)(?=@))*)@/;
const LONE_TOKEN = /:\/\/(?!git@)([^\s:/?#@"']+)@(?![^\s/]*@)|:\/\/([\w-]{20,}):[^\s/@]*@/;
const PARAMETER =
  /[?&;][\w-]{0,30}(?:token|secret|password|passwd|pass|pwd|key|signature|sig|auth)=(?<=:\/\/\S*)([^\s&;#"'<>]+)/;
const IN_URL = new RegExp([PASSWORD, LONE_TOKEN, PARAMETER].map(({ source }) => source).join("|"), "dgi");

/** A name and its value, as written in a shell, JSON, YAML or a connection string. */
const ASSIGNMENT = /(?<![\w-])([\w-]+)(?:=|["']?: *)(?=("(?:\\.|[^"\\])*"|'[^']*'|[^\s;&|"']+))/g;
const OPTION = /(?<!\S)--?([\w-]+)[ =]["']?([^\s"'$-][^\s"';&|]*)/g;
const LOGIN = /^[^\s:/]+:(?!\/\/)(\S+?)(@[^@]*)?$/;

/** Where the URLs in a text hold a password or a token. */
export function credentialsIn(text: string): Span[] {
  return /:|%3a|=|&#/i.test(text) ? groupsIn(text, IN_URL) : [];
}

/** The runs of letters and digits that read as neither a word nor a number. */
export function randomPartsOf(text: string): string[] {
  return (text.match(/[a-z\d]+/gi) ?? []).filter((part) => !WORD.test(part));
}

export function passwordsIn(text: string): Variable[] {
  return credentialsIn(text).flatMap((span): Variable[] => [["PASSWORD", text.slice(...span)]]);
}

function assignmentsIn(text: string): Variable[] {
  return [...text.matchAll(ASSIGNMENT)].map(([, name = "", value = ""]) => [name, value.replace(/^["']|["']$/g, "")]);
}

/** The secrets within a value, which a program may print alone. */
function partsOf([name, value]: Variable): Variable[] {
  const [, password, host] = LOGIN.exec(value) ?? [];
  const parts = [...passwordsIn(value), ...assignmentsIn(value).filter(([inner]) => SECRET_NAME.test(inner))];
  if (password && (host || SECRET_NAME.test(name))) parts.push(["PASSWORD", password]);
  const separator = SECRET_NAME.test(name) ? /[\r\n,;]+|\\n/ : /[\r\n]+|\\n/;
  const fields = value.startsWith("{") ? assignmentsIn(value).map(([, field]) => field) : [];
  const pieces = [...value.split(separator), ...fields.filter(({ length }) => length >= SHORTEST_FIELD)];
  const lines = pieces.map((line): Variable => [name, line.trim()]);
  return [...parts, ...lines.filter(([, line]) => line !== value && line.length >= SHORTEST_WORD)];
}

/** A workflow may expand a secret into a command: as a variable of that command's, or anywhere among its words. */
function inCommands({ INPUT_BUILD = "", INPUT_COMMANDS = "" }: NodeJS.ProcessEnv): Variable[] {
  const commands = `${INPUT_BUILD}\n${INPUT_COMMANDS.replace(/^[^=\n]*=/gm, "")}`;
  const words = randomPartsOf(commands).filter(({ length }) => length >= SHORTEST_RANDOM);
  const assigned = assignmentsIn(commands).filter(([name]) => /^[A-Z]\w+$/.test(name));
  const options = [...commands.matchAll(OPTION)].map(([, name = "", value = ""]): Variable => [name, value]);
  return [
    ...assigned,
    ...options.filter(([name]) => SECRET_NAME.test(name)),
    ...words.map((word): Variable => ["", word]),
  ];
}

function isPath(value: string, workspace: string): boolean {
  const inFolder = (path: string): boolean =>
    path.startsWith("/") && dirname(path) !== "/" && existsSync(dirname(path));
  const isThere = (path: string): boolean =>
    path.startsWith(`${workspace}/`) || existsSync(resolve(workspace, path)) || inFolder(path);
  return value.split(":").every(isThere);
}

export interface Secret {
  value: string;
  /** Whether the value is so unusual that a part of it should be blanked too. */
  random: boolean;
}

/** What a report holds. */
export interface Shown {
  texts: string[];
  /** The names of benchmarks, measures, files and the like. Links, `Duel-Accept` lines and merging rely on them. */
  names: string[];
  commits: string[];
}

/** The secrets in `env` and in `more` variables, and the passwords of the URLs that are shown. */
export function secretsOf(env: NodeJS.ProcessEnv, { texts, names, commits }: Shown, more: Variable[] = []): Secret[] {
  const own = Object.entries(env).map(([name, value = ""]): Variable => [name, value]);
  const given = [...own.filter(([name]) => !PUBLISHED_TEXT.test(name)), ...inCommands(env), ...more];
  const isHarmless = ([name]: Variable): boolean => HARMLESS_NAME.test(name) && !SECRET_NAME.test(name);
  const known = new Set(given.filter(isHarmless).map(([, value]) => value));

  const workspace = env.GITHUB_WORKSPACE ?? env.CI_PROJECT_DIR ?? process.cwd();
  const inNames = (text: string): boolean => names.some((name) => name.includes(text));
  const isSecret = ([name, value]: Variable): boolean => {
    const named = SECRET_NAME.test(name);
    const words = randomPartsOf(value).length === 0;
    if (value.length < (words && !named ? SHORTEST_WORD : SHORTEST)) return false;
    if (HARMLESS_VALUE.test(value.toLowerCase())) return false;
    if (commits.some((commit) => commit.startsWith(value))) return false;
    if (!named && (NUMBER.test(value) || known.has(value) || names.includes(value))) return false;
    if ((!named || value.startsWith("/")) && isPath(value, workspace)) return false;
    return !(words && (!named || value.length < SHORTEST_IN_NAMES) && inNames(value));
  };
  // A stretch of a URL, or of a phrase that shares a word with a name, is likely to occur for other reasons.
  const isDistinct = (value: string): boolean => !value.includes("://") && !value.match(/[a-z]{4,}/gi)?.some(inNames);

  const variables = [...given, ...given.flatMap(partsOf), ...texts.flatMap(passwordsIn)];
  return variables
    .filter((variable) => !isHarmless(variable) && isSecret(variable))
    .flatMap(([name, value]) => [
      { value, random: SECRET_NAME.test(name) && isDistinct(value) },
      ...randomPartsOf(value)
        .filter((part) => part.length >= SHORTEST_RANDOM && isSecret(["", part]))
        .map((part) => ({ value: part, random: true })),
    ]);
}
