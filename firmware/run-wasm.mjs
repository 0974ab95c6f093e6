// Runs the wasm32 build of src/bin/backends.rs: node run-wasm.mjs FILE >TRANSCRIPT
import { readFileSync, writeSync } from "node:fs";

const host = {
  exit: process.exit,
  write: (text, length) =>
    writeSync(1, new Uint8Array(instance.exports.memory.buffer, text, length)),
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
instance.exports._start();
