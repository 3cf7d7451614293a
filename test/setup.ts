import fc from 'fast-check';

// Property tests are seeded, so that a run can be repeated. SEED explores other inputs.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
