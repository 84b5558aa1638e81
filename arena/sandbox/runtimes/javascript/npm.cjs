#!/usr/bin/env node
// A bot has no network. So in its folder, `npm install` only checks that its packages are here.

const { spawnSync } = require("node:child_process");
const { existsSync, readFileSync } = require("node:fs");

const words = process.argv.slice(2);
if (!process.cwd().startsWith("/work/") || !["install", "i", "ci"].includes(words[0])) {
  process.exit(spawnSync("/usr/bin/npm", words, { stdio: "inherit" }).status ?? 1);
}
const project = existsSync("package.json") ? JSON.parse(readFileSync("package.json", "utf8")) : {};
for (const name of Object.keys(project.dependencies ?? {})) {
  if (!existsSync(`/node_modules/${name}`) && !existsSync(`node_modules/${name}`)) {
    console.error(`Cannot find package '${name}', which package.json lists`);
    process.exitCode = 1;
  }
}
