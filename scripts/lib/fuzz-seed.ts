import fc from "fast-check";

// Every property test draws from this seed, so that a run can be repeated.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1) });
