// What building/contents.py writes above scripts/offline.js.
declare const SITE: { edition: string; files: string[] };

// All that building/bytecode.js uses of Node.
declare const process: { argv: string[] };
