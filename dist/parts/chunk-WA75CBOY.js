import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{basename,dirname,join}from"node:path";import{fileURLToPath}from"node:url";var here=dirname(fileURLToPath(import.meta.url)),DUEL_HOME=join(here,basename(here)==="dist"?"..":"../.."),RUBY_LIBRARY=join(
DUEL_HOME,"src/runners/ruby/worker"),PYTHON_WORKER=join(DUEL_HOME,"src/runners/python/worker");export{DUEL_HOME,RUBY_LIBRARY,PYTHON_WORKER};
