// Prints Node's version and the packages, one on each line.

const { readFileSync } = require("node:fs");

const read = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
console.log(`Node.js ${process.versions.node}`);
for (const name of Object.keys(read("/opt/packages").dependencies)) {
  console.log(`${name} ${read(`/node_modules/${name}`).version}`);
}
