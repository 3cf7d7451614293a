import fc from 'fast-check';

// Property tests are seeded, so that a run can be repeated. SEED explores other inputs.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });

// Node 20 lacks it, and would hide a use of a batch after its release.
ArrayBuffer.prototype.transfer ??= function (length) {
  return structuredClone(this, { transfer: [this] }).slice(0, length);
};
