export interface Method {
  runs: number;
  warmSeconds: number;
  /** How long each measurement lasts. */
  seconds: number;
}

export interface Samples<Trial, Figures> {
  trial: Trial;
  /** One for each run, in their order. */
  taken: Figures[];
}

/** Measures each trial `runs` times. The trials take turns, so that a slow spell of the machine falls on them all. */
export async function interleave<Trial extends { server: { name: string } }, Figures>(
  title: string,
  trials: Trial[],
  runs: number,
  measure: (trial: Trial) => Promise<Figures>,
): Promise<Samples<Trial, Figures>[]> {
  const samples = trials.map((trial) => ({ trial, taken: [] as Figures[] }));
  for (let run = 1; run <= runs; run++) {
    for (const { trial, taken } of samples) {
      console.error(`${title}, run ${run} of ${runs}: ${trial.server.name}`);
      taken.push(await measure(trial));
    }
  }
  return samples;
}
