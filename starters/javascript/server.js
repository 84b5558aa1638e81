// Serves bot.js as arena.v1.BotService.

import { createHash, timingSafeEqual } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

import { decide, NAME } from "./bot.js";

const { HOST = "127.0.0.1", PORT = "50051", ARENA_CLAIM, ARENA_BOT_SECRET } = process.env;
const here = fileURLToPath(new URL(".", import.meta.url));
const sha256 = (text) => createHash("sha256").update(text).digest();

// A new label starts a new rating, so it follows the source.
const sources = readdirSync(here).filter((file) => file.endsWith(".js")).sort();
const label = sha256(sources.map((file) => readFileSync(join(here, file), "utf8")).join(""))
  .toString("hex")
  .slice(0, 12);

async function answer(decision) {
  const { gameNumber, step } = decision;
  try {
    const index = await decide(decision);
    if (!Number.isInteger(index)) throw new TypeError(`decide returned ${index}, not an index`);
    return { gameNumber, step, index };
  } catch (error) {
    console.error(error);
    return { gameNumber, step, error: String(error?.stack ?? error).slice(0, 1000) };
  }
}

function isWelcome(call) {
  const given = call.metadata.get("authorization").join();
  return !ARENA_BOT_SECRET || timingSafeEqual(sha256(given), sha256(`Bearer ${ARENA_BOT_SECRET}`));
}

const unary = (handle) => async (call, reply) => {
  if (isWelcome(call)) reply(null, await handle(call.request));
  else reply({ code: grpc.status.UNAUTHENTICATED, details: "this bot needs its secret" });
};

const protocol = protoLoader.loadSync("arena/v1/bot.proto", {
  includeDirs: [join(here, "proto")],
  defaults: true,
  enums: String,
});
const server = new grpc.Server();
server.addService(protocol["arena.v1.BotService"], {
  Describe: unary(() => ({ name: NAME, label, claimCode: ARENA_CLAIM })),
  Decide: unary(async ({ decisions }) => ({ answers: await Promise.all(decisions.map(answer)) })),
  Finish: unary(() => ({})),
});
server.bindAsync(`${HOST}:${PORT}`, grpc.ServerCredentials.createInsecure(), (error, port) => {
  if (error) {
    console.error(`Cannot listen on ${HOST}:${PORT}: set PORT to a free port.`);
    process.exit(2);
  }
  console.log(`${NAME} (version ${label}) is listening on ${HOST}:${port}`);
});
