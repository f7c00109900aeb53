import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{relative}from"node:path";var NO_PROFILE={iterations:1,seconds:0,files:[],nodes:[],cut:!0},StackTree=class{constructor(root,isOwn){this.root=root;this.isOwn=isOwn}root;isOwn;files=[];nodes=[];fileNumbers=new Map;nodeNumbers=new Map;child(below,path,line){
this.fileNumbers.has(path)||this.fileNumbers.set(path,this.isOwn(path)?this.files.push(relative(this.root,path))-1:void 0);let file=this.fileNumbers.get(path);if(file===void 0)return below;let key=`${below}\
 ${file} ${line}`,node=this.nodeNumbers.get(key)??this.nodes.push([below,file,line]);return this.nodeNumbers.set(key,node),node}};export{NO_PROFILE,StackTree};
