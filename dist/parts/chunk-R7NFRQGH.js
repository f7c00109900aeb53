import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
function verdictOf(interval,limit){if(interval===null)return"unsettled";let[low,high]=interval;return low>limit?"slower":high<1/limit?"faster":high<=limit?"same":"unsettled"}var LARGEST_RATIO=1e6;function ratioOf(candidate,baseline){
return candidate<=0&&baseline<=0?1:baseline<=0?LARGEST_RATIO:Math.min(Math.max(candidate/baseline,1/LARGEST_RATIO),LARGEST_RATIO)}export{verdictOf,ratioOf};
