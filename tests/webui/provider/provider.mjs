// A real OpenID Connect provider on loopback. It prints its issuer, and ends with its input.
// A person signs in by typing their claims as JSON, so a test can be anybody.
import { generateKeyPairSync } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const [redirect] = process.argv.slice(2);
const server = createServer();
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const issuer = `http://127.0.0.1:${server.address().port}`;
const people = new Map();
const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });

const provider = new Provider(issuer, {
  clients: [{ client_id: "arena", client_secret: "a+secret/of~ours", redirect_uris: [redirect] }],
  jwks: { keys: [privateKey.export({ format: "jwk" })] },
  cookies: { keys: ["for tests only"] },
  claims: {
    email: ["email", "email_verified", "xms_edov"],
    profile: ["preferred_username"],
    school: ["student_number"],
  },
  pkce: { required: () => true },
  features: { devInteractions: { enabled: false } },
  ttl: { AccessToken: 60, Grant: 600, IdToken: 60, Interaction: 600, Session: 600 },
  findAccount: (_context, accountId) => ({ accountId, claims: () => people.get(accountId) }),
});

async function signIn(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  if (request.method !== "POST") {
    response.setHeader("Content-Type", "text/html");
    return response.end(`<link rel="icon" href="data:,">
      <form method="post"><input name="claims"><button>Continue</button></form>`);
  }
  const claims = JSON.parse(new URLSearchParams(await text(request)).get("claims"));
  if (!claims.sub) return provider.interactionFinished(request, response, { error: "access_denied" });
  people.set(claims.sub, claims);
  const grant = new provider.Grant({ accountId: claims.sub, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  const result = { login: { accountId: claims.sub }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

const protocol = provider.callback();
server.on("request", (request, response) =>
  (request.url.startsWith("/interaction/") ? signIn : protocol)(request, response),
);
process.stdin.on("end", () => process.exit()).resume();
console.log(issuer);
