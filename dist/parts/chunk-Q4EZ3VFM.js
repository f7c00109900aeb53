import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var ALL_TESTS="tests";function joinActions({benchmarks,removed}){let kept=new Map;for(let found of benchmarks.filter(({kind})=>kind==="test")){let known=kept.get(found.name),[first,second]=known&&weightOf(
known)>=weightOf(found)?[known,found]:[found,known];kept.set(found.name,{...first,reached:second?.reached||first.reached})}return[...kept.values()].some(({skipped})=>skipped===null)&&kept.delete(ALL_TESTS),
{benchmarks:[...benchmarks.filter(({kind})=>kind!=="test"),...kept.values()],removed:removed.filter(name=>!kept.has(name))}}function weightOf({passed,regressed,noticed,skipped,dropped}){return[dropped,
skipped===null,noticed.length>0,regressed.length>0,!passed].lastIndexOf(!0)}export{ALL_TESTS,joinActions};
