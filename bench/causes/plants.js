export const gems = [];
