// Fails if Khronos's validator has an error or a warning for any of the files named.
"use strict";
const fs = require("fs");
const path = require("path");
const { validateBytes } = require("gltf-validator");

for (const file of process.argv.slice(2)) {
  validateBytes(new Uint8Array(fs.readFileSync(file))).then(({ issues }) => {
    console.log(`${path.basename(file)}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    if (issues.numErrors + issues.numWarnings > 0) {
      console.log(issues.messages.slice(0, 5));
      process.exitCode = 1;
    }
  });
}
