// How many of some runs ended in each way, as cells of a table.

const share = (runs, holds) => `${runs.filter(holds).length} of ${runs.length}`;

export const noticesAnything = ({ benchmarks, across }) =>
  benchmarks.some(({ noticed }) => noticed.length > 0) || Object.values(across).some(({ noticed }) => noticed);

export const failedOf = (runs) => share(runs, ({ status }) => status === 1);

/** The runs that passed and noticed something. No run counts both here and as failed. */
export const noticedOf = (runs) => share(runs, ({ status, result }) => status === 0 && noticesAnything(result));
