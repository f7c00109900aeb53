import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{bySide}from"./chunk-MHZVWKEK.js";var Account=class{#totals=new Map;#named=new Map;add(side,{quantity,name,amount}){if(entry(this.#totals,quantity,nothing)[side]+=amount,name===void 0)return;let names=entry(this.#named,quantity,()=>new Map);
entry(names,name,nothing)[side]+=amount}total(quantity){return this.#totals.get(quantity)??nothing()}growth(quantity){let{baseline,candidate}=this.total(quantity);return candidate-baseline}grown(quantity){
return[...this.#named.get(quantity)??[]].map(([name,sides])=>({...sides,name,growth:sides.candidate-sides.baseline})).filter(named=>named.growth>ROUNDING).sort((a,b)=>b.growth-a.growth)}},ROUNDING=1e-6;
function nothing(){return bySide(()=>0)}function entry(map,key,make){let value=map.get(key)??make();return map.set(key,value),value}export{Account,entry};
